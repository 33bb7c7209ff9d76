/** What any tool call does to the count of lookups. This loads the shells' parsers. */

import { bashOnlyReads } from "../shell/bash.ts";
import { powerShellOnlyReads } from "../shell/powershell.ts";
import { type GuardedCall, plainStepOf, type Step } from "./plain_step.ts";

/** For a shell command that `plainStepOf` left open. */
export function parsedStepOf({ tool, command = "" }: GuardedCall): Step {
  const onlyReads = tool === "Bash" ? bashOnlyReads : powerShellOnlyReads;
  return onlyReads(command) ? "lookup" : "reset";
}

export function stepOf(call: GuardedCall): Step {
  return plainStepOf(call) ?? parsedStepOf(call);
}
