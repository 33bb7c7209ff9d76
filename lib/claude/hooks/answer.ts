/** Everything that a hook can say to Claude Code. There is no way to say `allow`. */

import { isJsonObject } from "../../system/json.ts";
import { STOP_OFFSET } from "../read_tool.ts";
import type { HookCall } from "./event.ts";

export interface HookAnswer {
  /** Shown to the person. It enters no request. */
  systemMessage?: string;
  hookSpecificOutput: {
    hookEventName: string;
    additionalContext?: string;
    permissionDecision?: "deny";
    permissionDecisionReason?: string;
    updatedInput?: object;
    updatedToolOutput?: object;
  };
}

/** Reaches the model as a system message, so it must never hold anything from a file. */
export function addContext(hookEventName: string, additionalContext: string): HookAnswer {
  return { hookSpecificOutput: { hookEventName, additionalContext } };
}

export function deny(permissionDecisionReason: string): HookAnswer {
  return {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
  };
}

/** Carries no decision, which leaves the permission check to Claude Code. */
export function readPastTheEnd({ input }: HookCall): HookAnswer {
  const updatedInput = { ...(isJsonObject(input) ? input : {}), offset: STOP_OFFSET, limit: 1 };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } };
}

/** The replacement must have Read's own shape: anything else is ignored. */
export function replaceReadResult(filePath: string, content: string, systemMessage?: string): HookAnswer {
  const lines = content.split("\n").length;
  const file = { filePath, content, numLines: lines, startLine: 1, totalLines: lines };
  return {
    systemMessage,
    hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput: { type: "text", file } },
  };
}
