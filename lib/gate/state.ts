/** What the gate remembers. */

import type { FileIdentity } from "../system/file_identity.ts";
import { NO_TASK, type Task } from "../task/state.ts";

/** A file that this task has stopped once. */
export interface StopMark extends FileIdentity {
  /** The `tool_use_id` of the stopped Read. */
  stopId?: string;
  /** The stop text has gone out. */
  delivered: boolean;
  /** The second full read has been asked for. */
  reread: boolean;
  /** The model has only the outline, and no Write has been held back for that yet. */
  blind: boolean;
}

export interface Receipt extends FileIdentity {
  /** The subagent that read it. Each agent has permissions of its own, so a receipt serves only its reader. */
  agentId?: string;
}

export interface GateState {
  task: Task;
  stops: StopMark[];
  /** The latest large reads judged, so that one delivered twice counts once. */
  judged: string[];
  /** The files that Claude Code has let this task read, the latest last. */
  receipts: Receipt[];
  hasWorked: boolean;
  /** Some Read was refused in this session, perhaps by a rule that no other process can see. */
  readRefused: boolean;
}

export const NEW_GATE: GateState = {
  task: NO_TASK,
  stops: [],
  judged: [],
  receipts: [],
  hasWorked: false,
  readRefused: false,
};

export function stopMarkOf(state: GateState, path: string): StopMark | undefined {
  return state.stops.find((mark) => mark.path === path);
}

export function withMarkChanged(state: GateState, path: string, change: Partial<StopMark>): GateState {
  return { ...state, stops: state.stops.map((mark) => mark.path === path ? { ...mark, ...change } : mark) };
}
