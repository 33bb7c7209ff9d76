/** The shape of `state.json`. The build precompiles this module: see `scripts/build/schemas.ts` for its limits. */

import * as z from "zod/mini";
import { BACKENDS, EXPLORE_MODELS, MODES } from "../config/settings.ts";
import { STAGES } from "../task/stage.ts";

/** An enum, or a union of literals alone, compiles to a lookup in a set that only zod holds. */
function oneOf<T extends string>(values: readonly T[]): z.ZodMiniType<T> {
  return z.union([...values.map((value) => z.literal(value)), z.never()]);
}

const text = z.string();
const optionalText = z.optional(text);
const texts = z.array(text);
const number = z.number();
const flag = z.boolean();
const mode = oneOf(MODES);
const identity = { path: text, device: text, inode: text };

export const stateSchema = z.object({
  version: z.literal(1),
  settings: z.object({
    guard: mode,
    guardEvery: number,
    delegation: mode,
    delegationGateTokens: number,
    gateExclude: texts,
    riskPaths: texts,
    otherHooksOnlyObserve: flag,
    observingHooks: z._default(texts, []),
    exploreModel: z._default(z.enum(EXPLORE_MODELS), "inherit"),
    statusRow: z._default(flag, true),
    extractModel: text,
    extractBackend: oneOf(BACKENDS),
    extractRequiresRead: flag,
  }),
  guard: z.object({ count: number, countedIds: texts, hearsPrompts: flag, promptId: optionalText }),
  gate: z.object({
    task: z.object({
      number,
      promptKey: z.optional(number),
      followsWork: flag,
      stage: z.optional(z.object({ stage: oneOf(STAGES), reason: text })),
      risk: optionalText,
      edited: texts,
      failures: z.array(z.object({ commandKey: number, editedSince: flag })),
    }),
    stops: z.array(
      z.object({ ...identity, stopId: optionalText, delivered: flag, reread: flag, blind: flag }),
    ),
    judged: texts,
    receipts: z.array(z.object({ ...identity, agentId: optionalText })),
    hasWorked: flag,
    readRefused: flag,
  }),
});

export const versionSchema = z.object({ version: number });
