/** How to run this very program, and how to know a command that runs it. */

import { basename, isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { realPathOf } from "./files.ts";
import { findProgram } from "./programs.ts";

export interface Invocation {
  command: string;
  args: string[];
}

const DENO = /(^|[\\/])deno(\.exe)?$/i;
const AUTOMODE = /(^|[\\/])automode(\.exe|\.cmd)?$/i;

function sourceFile(name: string): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}

function isThisExecutable(path: string): boolean {
  return isAbsolute(path) &&
    (realPathOf(path) ?? path) === (realPathOf(process.execPath) ?? process.execPath);
}

/**
 * The path that the executable was started by, with its links unresolved. Homebrew and Nix keep a stable link
 * to a folder that each upgrade replaces.
 */
function executablePath(): string {
  const { argv0 } = process;
  const started = basename(argv0) === argv0 ? findProgram(argv0) : resolve(argv0);
  return started !== undefined && isThisExecutable(started) ? started : process.execPath;
}

/** By absolute path: the executable itself, or Deno and the source. */
export function selfInvocation(): Invocation {
  const args = DENO.test(process.execPath)
    ? ["run", "--allow-all", "--quiet", "--config", sourceFile("deno.json"), sourceFile("main.ts")]
    : [];
  return { command: executablePath(), args };
}

/** The subcommand, if the invocation runs automode with one: this copy, or another by its name. */
export function subcommandOf({ command, args }: Invocation): string | undefined {
  if (!DENO.test(command)) {
    return AUTOMODE.test(command) || isThisExecutable(command) ? args[0] : undefined;
  }
  const script = args.findIndex((arg) =>
    arg === selfInvocation().args.at(-1) || /automode.*[\\/]main\.ts$/i.test(arg)
  );
  return script < 0 ? undefined : args[script + 1];
}
