/** PostToolUseFailure on a shell command: a check that fails again after an edit means debugging. */

import type { HookCall } from "../claude/hooks/event.ts";
import { gateAfterFailure } from "../gate/task_changes.ts";
import type { Session } from "./session.ts";
import { stepOf } from "../guard/step.ts";

export async function onCommandFailure(session: Session, call: HookCall): Promise<undefined> {
  const { command } = call;
  if (command === undefined || session.event.interrupted || await stepOf(call) === "lookup") return;
  session.updateGate((gate) => ({ gate: gateAfterFailure(gate, command) }));
}
