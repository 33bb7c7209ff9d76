/** SessionStart: fix the settings, clear the receipts, prune. */

import type { HookEvent } from "../claude/hooks/event.ts";
import { prune } from "../store/prune.ts";
import { inheritsRefusal } from "../store/refusal_mark.ts";
import { newState } from "../store/state_format.ts";
import { currentSettings, storeOf } from "./session.ts";

const SOURCES_WITH_HISTORY = ["resume", "fork", "compact"];

export async function onSessionStart(event: HookEvent): Promise<undefined> {
  const store = storeOf(event);
  const settings = await currentSettings(event);
  const readRefused = inheritsRefusal(event.source);
  store.update(newState(settings), (state) => ({
    state: {
      ...state,
      settings: event.source === "compact" ? state.settings : settings,
      gate: {
        ...state.gate,
        // The permission rules may have changed since the receipts were given.
        receipts: [],
        readRefused: state.gate.readRefused || readRefused,
        hasWorked: state.gate.hasWorked || SOURCES_WITH_HISTORY.includes(event.source ?? ""),
      },
    },
  }));
  prune(store.folder);
}
