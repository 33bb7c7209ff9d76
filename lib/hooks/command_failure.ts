/** PostToolUseFailure on a shell command: a check that fails again after an edit means debugging. */

import type { HookCall } from "../claude/hook_event.ts";
import { gateAfterFailure } from "../gate/task_changes.ts";
import { stepOf } from "../guard/step.ts";
import type { Session } from "./session.ts";

export function onCommandFailure(session: Session, call: HookCall): undefined {
  const { command } = call;
  if (command === undefined || session.event.interrupted || stepOf(call) === "lookup") return;
  session.updateGate((gate) => ({ gate: gateAfterFailure(gate, command) }));
}
