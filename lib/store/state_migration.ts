/** Brings the `state.json` of an earlier release up to today's format. The result has yet to be checked. */

import { DEFAULT_SETTINGS } from "../config/settings.ts";
import { isJsonObject } from "../system/json.ts";

export const STATE_VERSION = 2;

type Fields = Record<string, unknown>;

function fieldsOf(value: unknown): Fields {
  return isJsonObject(value) ? value : {};
}

/** Version 1 kept the Write hold in a stop's mark, as `blind`. */
function fromVersion1(state: Fields): Fields {
  const { observingHooks, exploreModel, statusRow } = DEFAULT_SETTINGS;
  const gate = fieldsOf(state.gate);
  const stops = Array.isArray(gate.stops) ? gate.stops.map(fieldsOf) : [];
  return {
    ...state,
    version: 2,
    settings: { observingHooks, exploreModel, statusRow, ...fieldsOf(state.settings) },
    paused: false,
    gate: {
      ...gate,
      task: { ...fieldsOf(gate.task), namedKeys: [] },
      holds: stops.filter(({ blind }) => blind).map(({ path }) => ({ path, spared: [] })),
      seenKeys: [],
      editedKeys: [],
      rereadKeys: [],
      owedKeys: [],
      toldOfOtherHook: false,
    },
  };
}

export function migrate(value: unknown): unknown {
  const state = fieldsOf(value);
  if (typeof state.version === "number" && state.version > STATE_VERSION) {
    throw new Error(`state.json has version ${state.version}, from a newer automode`);
  }
  return state.version === 1 ? fromVersion1(state) : value;
}
