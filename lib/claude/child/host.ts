/** Which `claude` to start as a child, and with what, so that it has a session's set-up. */

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readJsonIfPresent } from "../../system/files.ts";
import { isJsonObject, parseJson } from "../../system/json.ts";
import { findProgram } from "../../system/programs.ts";
import { launchEnvironmentOf } from "../host_process.ts";
import {
  entersWorktree,
  inheritedFlags,
  settingsFlag,
  unrepeatableFlag,
  unsharedFlag,
  withWholeValues,
} from "./host_flags.ts";
import { ChildError } from "./process.ts";
import { describeProcess, type HostFlags } from "./process_table.ts";
import { untrustedVariables } from "./stand_in.ts";

export interface Host {
  program: string;
  /** The project folder. */
  cwd: string;
  /** Flags that decide which settings files, plugins and folders there are. */
  args: string[];
  /** What `--settings` holds. It is apart from `args` since a child adds to it, and only the last one counts. */
  settings: Record<string, unknown>;
  /** Variables that the child is to have, whatever a settings file says. */
  env?: Record<string, string>;
  /** The running session's process, whose environment this process has inherited. */
  pid?: number;
  /** A flag of the session that may bring permission rules which a child lacks. */
  unsharedFlag?: string;
}

/** For the `args` of a child in a folder that nobody may have trusted: `--print` skips the trust dialog. */
export const USER_SETTINGS_ONLY = ["--setting-sources=user"];

/** Set in a settings file, these come too late for the session, but would send a child to other settings. */
const HOME_VARIABLES = ["HOME", "CLAUDE_CONFIG_DIR"];

function programOnPath(): string {
  const program = findProgram("claude");
  if (!program) throw new ChildError("`claude` is not on PATH", true);
  return program;
}

/** The `claude` on PATH, as it would start in `cwd`. Throws a `ChildError` when there is none. */
export function hostOnPath(cwd: string, args: string[] = []): Host {
  return { program: programOnPath(), cwd, args, settings: {}, env: untrustedVariables(cwd) };
}

/** A flag's path starts where `claude` was started, which under `--worktree` is not the project folder. */
function launchFolderOf(pid: number, flags: HostFlags, project: string): string {
  if (!entersWorktree(flags)) return project;
  const checkout = project.replace(/[\\/]\.claude[\\/]worktrees[\\/].*$/s, "");
  const shellFolder = launchEnvironmentOf(pid)?.PWD;
  return shellFolder?.startsWith(checkout) ? shellFolder : checkout;
}

function readFlagSettings(value: string, pathOf: (path: string) => string): Record<string, unknown> {
  // Such a name means another file in each process.
  const isPrivate = /^\/(dev|proc)\//.test(value) && !value.startsWith("/dev/shm/");
  const settings = value.trimStart().startsWith("{")
    ? parseJson(value)
    : !isPrivate && readJsonIfPresent(pathOf(value));
  if (!isJsonObject(settings)) throw new ChildError("the session's --settings cannot be read again");
  return settings;
}

/** The running Claude Code with this process id. Throws a `ChildError` when a child could not have its set-up. */
export function runningHost(pid: number, project: string): Host {
  const running = describeProcess(pid);
  if (!running) throw new ChildError("the flags of the running Claude Code cannot be seen");
  const start = launchFolderOf(pid, running, project);
  const flags = withWholeValues(running, (path) => existsSync(resolve(start, path)));
  const flag = unrepeatableFlag(flags);
  if (flag) throw new ChildError(`the session's ${flag} cannot be passed on`);
  const launched = launchEnvironmentOf(pid) ?? process.env;
  const moved = HOME_VARIABLES.find((name) => launched[name] !== process.env[name]);
  if (moved) throw new ChildError(`${moved} has been changed since the session began`);
  const pathOf = (name: string): string => {
    const path = resolve(start, name);
    // In a worktree the start is inferred, so a missing file may mean that it is wrong.
    if (start !== project && !existsSync(path)) throw new ChildError(`the session's ${name} cannot be found`);
    return path;
  };
  const settings = settingsFlag(flags);
  return {
    program: running.program ?? programOnPath(),
    cwd: project,
    pid,
    args: inheritedFlags(flags, pathOf),
    settings: settings === undefined ? {} : readFlagSettings(settings, pathOf),
    unsharedFlag: unsharedFlag(flags),
  };
}
