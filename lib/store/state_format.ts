/** The format of `state.json`. A change that an older file does not meet needs a new version and a migration. */

import type { SessionSettings } from "../config/settings.ts";
import { type GateState, NEW_GATE } from "../gate/state.ts";
import { type GuardState, NEW_GUARD } from "../guard/count.ts";
import { parseJson } from "../system/json.ts";
import { stateSchema, versionSchema } from "./state_schemas.ts";

const VERSION = 1;

export interface State {
  version: typeof VERSION;
  settings: SessionSettings;
  guard: GuardState;
  gate: GateState;
}

export function newState(settings: SessionSettings): State {
  return { version: VERSION, settings, guard: NEW_GUARD, gate: NEW_GATE };
}

/** Undefined for damaged text. Throws for the state of a newer release, which must be left as it is. */
export function parseState(json: string): State | undefined {
  const value = parseJson(json);
  const { data } = stateSchema.safeParse(value);
  if (data) return data;
  const version = versionSchema.safeParse(value).data?.version ?? VERSION;
  if (version > VERSION) throw new Error(`state.json has version ${version}, from a newer automode`);
  return undefined;
}
