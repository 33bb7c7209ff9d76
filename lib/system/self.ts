/** How to run this very program, and how to know a command that runs it. */

import { fileURLToPath } from "node:url";

export interface Invocation {
  command: string;
  args: string[];
}

const DENO = /(^|[\\/])deno(\.exe)?$/i;
const AUTOMODE = /(^|[\\/])automode(\.exe|\.cmd)?$/i;

function sourceFile(name: string): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}

/** By absolute path: the executable itself, or Deno and the source. */
export function selfInvocation(): Invocation {
  const args = DENO.test(process.execPath)
    ? ["run", "--allow-all", "--quiet", "--config", sourceFile("deno.json"), sourceFile("main.ts")]
    : [];
  return { command: process.execPath, args };
}

/** The subcommand, if the invocation runs automode with one: this copy, or another by its name. */
export function subcommandOf({ command, args }: Invocation): string | undefined {
  if (!DENO.test(command)) {
    return command === process.execPath || AUTOMODE.test(command) ? args[0] : undefined;
  }
  const script = args.findIndex((arg) =>
    arg === selfInvocation().args.at(-1) || /automode.*[\\/]main\.ts$/i.test(arg)
  );
  return script < 0 ? undefined : args[script + 1];
}
