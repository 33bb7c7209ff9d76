/** The gate on ordinary reads and writes: the cheap checks that every such call pays for. */

import { deny, type HookAnswer } from "../claude/hooks/answer.ts";
import type { HookCall } from "../claude/hooks/event.ts";
import { resolveToolPath } from "../claude/locations.ts";
import { wasReadRefused } from "../claude/read_tool.ts";
import { BLIND_WRITE_REASON } from "../gate/messages.ts";
import { gateAfterRefusals, withReceipt } from "../gate/receipts.ts";
import { isLarge } from "../gate/size.ts";
import { stopMarkOf, withMarkChanged } from "../gate/state.ts";
import { type FileFacts, identify } from "../system/file_facts.ts";
import type { Session } from "./session.ts";

function fileOf({ event }: Session, { path }: HookCall): FileFacts | undefined {
  return path === undefined ? undefined : identify(resolveToolPath(path, event.cwd));
}

export async function onBeforeRead(session: Session, call: HookCall): Promise<HookAnswer | undefined> {
  const file = fileOf(session, call);
  if (!file || (file.isRegular && !isLarge(file.bytes, session.settings.delegationGateTokens))) {
    return undefined;
  }
  return await (await import("./large_read.ts")).onLargeRead(session, call, file);
}

/** Claude Code counts a stopped Read as a read, and would let this Write replace text that the model never saw. */
export function onBeforeWrite(session: Session, call: HookCall): HookAnswer | undefined {
  const path = fileOf(session, call)?.path;
  // A subagent's reads are never stopped, so Claude Code's own check holds for it.
  if (path === undefined || session.settings.delegation !== "on" || session.event.agentId) return undefined;
  const { events } = session.updateGate((gate) => ({
    gate: withMarkChanged(gate, path, { blind: false }),
    events: stopMarkOf(gate, path)?.blind ? [{ type: "write-held", path, toolUseId: call.id } as const] : [],
  }));
  return events.length > 0 ? deny(BLIND_WRITE_REASON) : undefined;
}

/** PostToolUse comes only for a Read that Claude Code let through. */
export function onRead(session: Session, call: HookCall): undefined {
  const file = session.settings.delegation === "on" ? fileOf(session, call) : undefined;
  if (!file?.isRegular) return;
  const { agentId } = session.event;
  session.updateGate((gate) => ({
    gate: withReceipt(agentId ? gate : withMarkChanged(gate, file.path, { blind: false }), file, agentId),
  }));
}

/** The batch is the only event that a Read under a deny rule appears in. */
export async function onBatch(session: Session): Promise<undefined> {
  const refused = session.event.calls.filter(({ tool, response }) =>
    tool === "Read" && wasReadRefused(response)
  );
  if (refused.length === 0) return;
  const paths = refused.map((call) => fileOf(session, call)?.path);
  session.updateGate((gate) => ({ gate: gateAfterRefusals(gate, paths) }));
  (await import("../store/refusal_mark.ts")).markRefusal();
}
