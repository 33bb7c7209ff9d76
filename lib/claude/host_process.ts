/** The running Claude Code, as seen from a process that it started. */

import { readFileSync } from "node:fs";

/** A hook in shell form has a shell for its parent, so Claude Code names itself in the environment. */
export function hookHostPid(): number {
  return Number(process.env.CLAUDE_PID) || process.ppid;
}

/** The process's arguments. Only Linux shows them exactly, and without starting another process. */
export function argumentsOf(pid: number): string[] | undefined {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").slice(1, -1);
  } catch {
    return undefined;
  }
}

/** The value given to each use of a flag that takes one. */
export function flagValues(args: string[], flag: string): string[] {
  return args.flatMap((arg, index) => {
    if (arg === flag) return args[index + 1] ?? [];
    return arg.startsWith(`${flag}=`) ? arg.slice(flag.length + 1) : [];
  });
}
