/** Telling automode's own hooks from everyone else's. */

import { type Invocation, subcommandOf } from "../../system/self.ts";
import type { ConfiguredHook } from "./config.ts";

export type HookName = "guard" | "gate";

/** `hook` is the guard and the gate in one process. */
export type HookCommand = HookName | "hook";

const HOOK_COMMANDS: HookCommand[] = ["guard", "gate", "hook"];

/** Only a lone command of plain or quoted words: a pipeline around automode is somebody else's hook. */
function wordsOf(line: string): string[] {
  const word = /(?:"[^"`]*"|'[^']*'|\\.|[^\s"'\\`|&;<>()])+/g;
  if (line.replace(word, "").trim() !== "" || /\$\(|\n/.test(line.trim())) return [];
  const unquoted = (text: string): string => text.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, "$1$2$3");
  return (line.match(word) ?? []).map(unquoted);
}

/** What a command hook runs, in exec form or shell form. */
export function invocationOf({ command = "", args }: ConfiguredHook): Invocation {
  if (args) return { command, args };
  const [program = "", ...words] = wordsOf(command);
  return { command: program, args: words };
}

export function ownHookName(hook: ConfiguredHook): HookCommand | undefined {
  const subcommand = subcommandOf(invocationOf(hook));
  return HOOK_COMMANDS.find((name) => name === subcommand);
}
