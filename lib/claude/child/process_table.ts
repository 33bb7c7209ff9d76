/** What the system shows of the running Claude Code's process: its program, its flags, and that it is our ancestor. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { readProc } from "../host_process.ts";

/** PowerShell is slow on a cold start. */
const LOOKUP_TIMEOUT_MS = 5000;
/** Room for a wrapper, its shell and a launcher between Claude Code and this process. */
const MAX_ANCESTORS = 8;

export interface HostFlags {
  args: string[];
  /** False when they were cut from one line at its spaces, so that a value may be split, or pose as a flag. */
  isExact: boolean;
}

export interface HostProcess extends HostFlags {
  /** Absent where the system gives only a name. */
  program?: string;
}

function outputOf(program: string, args: string[]): string | undefined {
  const options = { encoding: "utf8", timeout: LOOKUP_TIMEOUT_MS, windowsHide: true } as const;
  const { status, stdout } = spawnSync(program, args, options);
  return status === 0 && stdout.trim() !== "" ? stdout.trim() : undefined;
}

function psField(pid: number, field: string): string | undefined {
  return outputOf("/bin/ps", ["-ww", "-o", `${field}=`, "-p", String(pid)]);
}

/** `line` starts with the program, whose path may hold spaces. */
function fromCommandLine(line: string | undefined, program: string = ""): HostProcess | undefined {
  if (line === undefined) return undefined;
  const rest = line.startsWith(`${program} `) ? line.slice(program.length) : line.replace(/^(".*?"|\S+)/, "");
  const args = rest.trim() === "" ? [] : rest.trim().split(" ");
  return { args, isExact: false, program: isAbsolute(program) && existsSync(program) ? program : undefined };
}

/** macOS has no /proc, and `ps` joins the arguments with spaces. */
export function processByPs(pid: number): HostProcess | undefined {
  return fromCommandLine(psField(pid, "args"), psField(pid, "comm"));
}

function processByPowerShell(pid: number): HostProcess | undefined {
  const shell = join(
    process.env.SystemRoot ?? "C:\\Windows",
    "System32/WindowsPowerShell/v1.0/powershell.exe",
  );
  const script =
    `$p = Get-CimInstance Win32_Process -Filter ProcessId=${pid}; $p.ExecutablePath; $p.CommandLine`;
  const [program, ...lines] = outputOf(shell, ["-NoProfile", "-Command", script])?.split(/\r?\n/) ?? [];
  return fromCommandLine(lines.join(" ") || undefined, program);
}

/** Undefined when the process cannot be seen. */
export function describeProcess(pid: number): HostProcess | undefined {
  if (process.platform === "darwin") return processByPs(pid);
  if (process.platform === "win32") return processByPowerShell(pid);
  const words = readProc(pid, "cmdline")?.split("\0").slice(0, -1) ?? [];
  // A process that sets its title blanks its arguments.
  if (words.length === 0 || words[1] === "") return undefined;
  // The link still leads to the running program after an update has deleted its file.
  return { args: words.slice(1), isExact: true, program: `/proc/${pid}/exe` };
}

function parentOf(pid: number): number {
  if (process.platform === "darwin") return Number(psField(pid, "ppid"));
  return Number(/^PPid:\s*(\d+)/m.exec(readProc(pid, "status") ?? "")?.[1]);
}

/** This process's parent, then that one's, and so on. Windows gives the parent only. */
export function* ancestors(): Generator<number> {
  for (let pid = process.ppid, count = 0; pid > 0 && count < MAX_ANCESTORS; pid = parentOf(pid), count++) {
    yield pid;
  }
}
