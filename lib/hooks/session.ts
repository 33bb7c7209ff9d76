/** A hook's view of its session: the store, and the settings as they were fixed at its start. */

import type { HookEvent } from "../claude/hooks/event.ts";
import { projectFolder } from "../claude/locations.ts";
import type { SessionSettings } from "../config/settings.ts";
import type { GateState } from "../gate/state.ts";
import type { StoreEvent } from "../store/events.ts";
import { storeFolderOf } from "../store/locations.ts";
import { newState, type State } from "../store/state_format.ts";
import { type Change, Store } from "../store/store.ts";

export class Session {
  readonly settings: SessionSettings;

  /** `state` is as it stood when the hook began, and may be stale: decide inside `update`. */
  constructor(readonly event: HookEvent, readonly store: Store, readonly state: State) {
    this.settings = state.settings;
  }

  get project(): string {
    return projectFolder(this.event.cwd);
  }

  update<C extends Change>(change: (state: State) => C): C {
    return this.store.update(newState(this.settings), change);
  }

  updateGate<C extends { gate: GateState; events?: StoreEvent[] }>(change: (gate: GateState) => C): C {
    return this.update((state) => {
      const outcome = change(state.gate);
      return { ...outcome, state: { ...state, gate: outcome.gate } };
    });
  }
}

export function storeOf(event: HookEvent): Store {
  return new Store(storeFolderOf(event.transcriptPath, event.sessionId));
}

/** Only a session's start pays for loading the settings' parser. */
export async function currentSettings(event: HookEvent): Promise<SessionSettings> {
  const { resolveSettings } = await import("../config/layers.ts");
  const { prices: _prices, ...settings } = resolveSettings(projectFolder(event.cwd)).settings;
  return settings;
}

/** Fixes the settings if this is the session's first event. */
export async function openSession(event: HookEvent): Promise<Session> {
  const store = storeOf(event);
  const state = store.read() ??
    store.update(newState(await currentSettings(event)), (state) => ({ state })).state;
  return new Session(event, store, state);
}
