/** What one tool call does to the count of lookups. */

import { bashOnlyReads } from "../shell/bash.ts";
import { powerShellOnlyReads } from "../shell/powershell.ts";
import { EDIT_TOOLS } from "../task/edit_tools.ts";

export type Step = "lookup" | "reset" | "hold";

export interface GuardedCall {
  tool: string;
  command?: string;
  background: boolean;
}

const LOOKUP_TOOLS = ["Read", "Grep", "Glob", "WebFetch"];
/** Agent was once named Task. */
export const AGENT_TOOLS: readonly string[] = ["Agent", "Task"];

/** For a call of the main session: a subagent's calls all hold. */
export function stepOf({ tool, command, background }: GuardedCall): Step {
  if (tool === "Bash" || tool === "PowerShell") {
    const onlyReads = tool === "Bash" ? bashOnlyReads : powerShellOnlyReads;
    return !background && command !== undefined && onlyReads(command) ? "lookup" : "reset";
  }
  if (LOOKUP_TOOLS.includes(tool)) return "lookup";
  return AGENT_TOOLS.includes(tool) || EDIT_TOOLS.includes(tool) ? "reset" : "hold";
}
