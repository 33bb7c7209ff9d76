/** The running Claude Code, as seen from a process that it started. */

import { readFileSync } from "node:fs";

/** False for an event that is piped in by hand. Even Claude Code's own Bash tool has no `CLAUDE_PROJECT_DIR`. */
export function isStartedByClaudeCode(): boolean {
  return Boolean(process.env.CLAUDE_CODE_ENTRYPOINT && process.env.CLAUDE_PROJECT_DIR);
}

/** A hook in shell form has a shell for its parent, so Claude Code names itself in the environment. */
export function hookHostPid(): number {
  return Number(process.env.CLAUDE_PID) || process.ppid;
}

/** Undefined where there is no /proc. */
export function readProc(pid: number, name: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return undefined;
  }
}

/** The environment that the process was started with. Only Linux tells. */
export function launchEnvironmentOf(pid: number): Record<string, string> | undefined {
  const entries = readProc(pid, "environ")?.matchAll(/([^=\0]+)=([^\0]*)/g);
  return entries && Object.fromEntries([...entries].map(([, name, value]) => [name, value]));
}

/** The process's arguments. Only Linux shows them exactly, and without starting another process. */
export function argumentsOf(pid: number): string[] | undefined {
  return readProc(pid, "cmdline")?.split("\0").slice(1, -1);
}

/** The value given to each use of a flag that takes one. */
export function flagValues(args: string[], flag: string): string[] {
  return args.flatMap((arg, index) => {
    if (arg === flag) return args[index + 1] ?? [];
    return arg.startsWith(`${flag}=`) ? arg.slice(flag.length + 1) : [];
  });
}
