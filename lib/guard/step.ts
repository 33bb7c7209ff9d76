/** What any tool call does to the count of lookups. This loads the shells' parsers. */

import { bashOnlyReads } from "../shell/bash.ts";
import { powerShellOnlyReads } from "../shell/powershell.ts";
import { type GuardedCall, plainStepOf, type Step } from "./plain_step.ts";

export function stepOf(call: GuardedCall): Step {
  const onlyReads = call.tool === "Bash" ? bashOnlyReads : powerShellOnlyReads;
  return plainStepOf(call) ?? (onlyReads(call.command ?? "") ? "lookup" : "reset");
}
