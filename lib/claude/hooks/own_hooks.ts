/** Telling automode's own hooks from everyone else's. */

import { type Invocation, subcommandOf } from "../../system/self.ts";
import type { Handler } from "./config.ts";

/** `hook` is the guard and the gate in one process. */
export type HookCommand = "guard" | "gate" | "hook";

const HOOK_COMMANDS: HookCommand[] = ["guard", "gate", "hook"];

const NOTICE = JSON.stringify({
  systemMessage: "This project uses automode, which is missing or too old here. " +
    "To get it, run install.sh from an automode release, and put automode on your PATH.",
});

/** What `sharedCommandLine` writes, with any wording of the notice. */
const SHARED_LINE =
  /^automode (\w+) 2>\/dev\/null(?:; exit 0| \|\| grep -qv '"source":"startup"' \|\| echo '\{"systemMessage":"[^'"\\]*"\}')$/;

/**
 * A hook's command for settings that a team shares. Claude Code shows a failure for each hook that cannot be
 * started, so a shell hides that, and says once, as a session starts, what is missing.
 */
export function sharedCommandLine(name: HookCommand, event: string): string {
  const run = `automode ${name} 2>/dev/null`;
  return event === "SessionStart"
    ? `${run} || grep -qv '"source":"startup"' || echo '${NOTICE}'`
    : `${run}; exit 0`;
}

export function isSharedCommandLine({ command = "", args }: Handler): boolean {
  return args === undefined && SHARED_LINE.test(command);
}

/** Only a lone command of plain or quoted words: a pipeline around automode is somebody else's hook. */
function wordsOf(line: string): string[] {
  const word = /(?:"[^"`]*"|'[^']*'|\\.|[^\s"'\\`|&;<>()])+/g;
  if (line.replace(word, "").trim() !== "" || /\$\(|\n/.test(line.trim())) return [];
  const unquoted = (text: string): string => text.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, "$1$2$3");
  return (line.match(word) ?? []).map(unquoted);
}

/** What a command hook runs, in exec form or shell form. */
export function invocationOf({ command = "", args }: Handler): Invocation {
  if (args) return { command, args };
  const [program = "", ...words] = wordsOf(command.replace(SHARED_LINE, "automode $1"));
  return { command: program, args: words };
}

export function ownHookName(hook: Handler): HookCommand | undefined {
  const subcommand = subcommandOf(invocationOf(hook));
  return HOOK_COMMANDS.find((name) => name === subcommand);
}
