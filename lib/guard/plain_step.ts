/** What one tool call does to the count of lookups, as far as that can be told without a shell's parser. */

import { plainBashOnlyReads } from "../shell/plain_bash.ts";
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

/** For a call of the main session: a subagent's calls all hold. Undefined when it takes a parser to tell. */
export function plainStepOf({ tool, command, background }: GuardedCall): Step | undefined {
  if (tool === "Bash" || tool === "PowerShell") {
    if (background || command === undefined) return "reset";
    const onlyReads = tool === "Bash" ? plainBashOnlyReads(command) : undefined;
    if (onlyReads === undefined) return undefined;
    return onlyReads ? "lookup" : "reset";
  }
  if (LOOKUP_TOOLS.includes(tool)) return "lookup";
  return AGENT_TOOLS.includes(tool) || EDIT_TOOLS.includes(tool) ? "reset" : "hold";
}
