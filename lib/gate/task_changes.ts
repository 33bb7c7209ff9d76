/** How prompts, edits and failed commands move the gate's task on. */

import { isGoAhead, isTaskNotification } from "../task/prompt.ts";
import { type EditedFile, type Prompt, startTask, taskAfterEdit, taskAfterFailure } from "../task/task.ts";
import { type GateState, NEW_GATE } from "./state.ts";

type IsRiskPath = (path: string) => boolean;

/** A new task forgets the stops and receipts of the last. A go-ahead and a notification carry the task on. */
export function gateAfterPrompt(state: GateState, prompt: Prompt, isRiskPath: IsRiskPath): GateState {
  if (isTaskNotification(prompt.text) || isGoAhead(prompt.text)) return { ...state, hasWorked: true };
  const task = startTask(state.task, prompt, { hasWorked: state.hasWorked, isRiskPath });
  return { ...NEW_GATE, task, hasWorked: true, readRefused: state.readRefused };
}

export function gateAfterEdit(state: GateState, file: EditedFile, isRiskPath: IsRiskPath): GateState {
  return { ...state, task: taskAfterEdit(state.task, file, isRiskPath), hasWorked: true };
}

/** For a command that is no lookup. */
export function gateAfterFailure(state: GateState, command: string): GateState {
  return { ...state, task: taskAfterFailure(state.task, command), hasWorked: true };
}
