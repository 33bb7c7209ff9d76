/** The format of `state.json`. A change that an older file does not meet needs a new version and a migration. */

import * as z from "zod/mini";
import { BACKENDS, MODES, type SessionSettings } from "../config/settings.ts";
import { type GateState, NEW_GATE } from "../gate/state.ts";
import { type GuardState, NEW_GUARD } from "../guard/count.ts";
import { parseJson } from "../system/json.ts";

const VERSION = 1;

export interface State {
  version: typeof VERSION;
  settings: SessionSettings;
  guard: GuardState;
  gate: GateState;
}

const text = z.string();
const optionalText = z.optional(text);
const texts = z.array(text);
const number = z.number();
const flag = z.boolean();
const mode = z.enum(MODES);
const identity = { path: text, device: text, inode: text };

const stateSchema: z.ZodMiniType<State> = z.object({
  version: z.literal(VERSION),
  settings: z.object({
    guard: mode,
    guardEvery: number,
    delegation: mode,
    delegationGateTokens: number,
    gateExclude: texts,
    riskPaths: texts,
    otherHooksOnlyObserve: flag,
    extractModel: text,
    extractBackend: z.enum(BACKENDS),
    extractRequiresRead: flag,
  }),
  guard: z.object({ count: number, countedIds: texts, hearsPrompts: flag, promptId: optionalText }),
  gate: z.object({
    task: z.object({
      number,
      promptKey: z.optional(number),
      followsWork: flag,
      stage: z.optional(z.object({ stage: z.enum(["debug", "reconsider", "review"]), reason: text })),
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

export function newState(settings: SessionSettings): State {
  return { version: VERSION, settings, guard: NEW_GUARD, gate: NEW_GATE };
}

/** Undefined for damaged text. Throws for the state of a newer release, which must be left as it is. */
export function parseState(json: string): State | undefined {
  const value = parseJson(json);
  const { data } = stateSchema.safeParse(value);
  if (data) return data;
  const version = z.object({ version: number }).safeParse(value).data?.version ?? VERSION;
  if (version > VERSION) throw new Error(`state.json has version ${version}, from a newer automode`);
  return undefined;
}
