/** The gate's hook: sends each event to its handler, and loads no other. */

import type { HookAnswer } from "../claude/hooks/answer.ts";
import { STOP_OFFSET } from "../claude/read_tool.ts";
import type { HookCall, HookEvent } from "../claude/hooks/event.ts";
import { EDIT_TOOLS, EXTRACT_TOOL } from "../claude/tools.ts";
import { onBatch, onBeforeRead, onBeforeWrite, onRead } from "./reads.ts";
import { openSession, type Session } from "./session.ts";

type Answer = HookAnswer | undefined;
type CallHandler = (session: Session, call: HookCall) => Answer | Promise<Answer>;

function callHandler(eventName: string, { tool }: HookCall): CallHandler | undefined {
  switch (`${eventName} ${EDIT_TOOLS.includes(tool) && eventName === "PostToolUse" ? "edit" : tool}`) {
    case "PreToolUse Read":
      return onBeforeRead;
    case "PreToolUse Write":
      return onBeforeWrite;
    case `PreToolUse ${EXTRACT_TOOL}`:
      return async (...args) => (await import("./before_extract.ts")).onBeforeExtract(...args);
    case "PostToolUse Read":
      return onRead;
    case "PostToolUse edit":
      return async (...args) => (await import("./task.ts")).onEdit(...args);
    case "PostToolUseFailure Bash":
    case "PostToolUseFailure PowerShell":
      return async (...args) => (await import("./command_failure.ts")).onCommandFailure(...args);
    default:
      return undefined;
  }
}

function handlerOf(
  { name, calls: [call] }: HookEvent,
): ((session: Session) => Answer | Promise<Answer>) | undefined {
  if (name === "UserPromptSubmit") return async (session) => (await import("./task.ts")).onPrompt(session);
  if (name === "PostToolBatch") return onBatch;
  const handler = call && callHandler(name, call);
  return handler && ((session) => handler(session, call));
}

export async function handle(event: HookEvent): Promise<Answer> {
  if (event.name === "SessionStart") return await (await import("./session_start.ts")).onSessionStart(event);
  const [call] = event.calls;
  if (event.name === "PostToolUse" && call?.tool === "Read" && call.offset === STOP_OFFSET) {
    return await (await import("./stopped_read.ts")).onStoppedRead(event, call);
  }
  const handler = handlerOf(event);
  if (!handler) return undefined;
  const session = await openSession(event);
  // A ticket is left even with the gate off: a server that outlives `/clear` must learn that it is.
  return session.settings.delegation === "off" && call?.tool !== EXTRACT_TOOL
    ? undefined
    : await handler(session);
}
