/** PreToolUse on extract: leave the server its ticket. */

import type { HookCall } from "../claude/hooks/event.ts";
import { hookHostPid } from "../claude/host_process.ts";
import { leaveTicket } from "../store/tickets.ts";
import type { Session } from "./session.ts";

export function onBeforeExtract({ event, store, project }: Session, call: HookCall): undefined {
  if (call.id === undefined) throw new Error("the event has no valid tool_use_id");
  const { cwd, agentId, agentType } = event;
  const ticket = { storeFolder: store.folder, project, cwd, agentId, agentType };
  leaveTicket({ hostPid: hookHostPid(), toolUseId: call.id }, ticket);
}
