/** What the running Claude Code's flags mean for a child that is to stand in for it. */

import { spawnSync } from "node:child_process";
import { argumentsOf, flagValues } from "../host_process.ts";

export interface HostFlags {
  args: string[];
  /** False when they were cut from one line at its spaces, so that a value may be split, or pose as a flag. */
  isExact: boolean;
}

/** These cannot keep a Read from running. Any other flag may, including every one that a later release adds. */
const HARMLESS_FLAGS = new Set(
  `
  -c --continue -r --resume --fork-session --from-pr --session-id -n --name --no-session-persistence
  -p --print --input-format --output-format --json-schema --verbose --include-partial-messages
  --include-hook-events --replay-user-messages --forward-subagent-text --prompt-suggestions
  --model --fallback-model --effort --betas --autocompact --max-turns --max-budget-usd
  --thinking --thinking-display --max-thinking-tokens
  --system-prompt --system-prompt-file --append-system-prompt --append-system-prompt-file
  --system-prompt-snapshot --exclude-dynamic-system-prompt-sections
  --add-dir --allowedTools --allowed-tools --permission-mode --permission-prompts --permission-prompt-tool
  --dangerously-skip-permissions --allow-dangerously-skip-permissions --allow-account-switch
  --mcp-config --strict-mcp-config --disable-slash-commands --ide --chrome --no-chrome --brief
  --remote-control --remote-control-session-name-prefix -d --debug --debug-file --ax-screen-reader --
`.trim().split(/\s+/),
);

/** Each of these reads at least what the child's mode does. */
const KNOWN_MODES = ["default", "manual", "acceptEdits", "plan", "dontAsk", "auto", "bypassPermissions"];

export const USER_SETTINGS_ONLY = ["--setting-sources=user"];

/** macOS has no /proc, and `ps` joins the arguments with spaces. */
export function flagsByPs(pid: number): HostFlags | undefined {
  const { status, stdout } = spawnSync("/bin/ps", ["-ww", "-o", "args=", "-p", String(pid)], {
    encoding: "utf8",
    timeout: 2000,
  });
  return status === 0 ? { args: stdout.trim().split(/\s+/).slice(1), isExact: false } : undefined;
}

/** Undefined where they cannot be seen, as on Windows. */
export function hostFlags(pid: number): HostFlags | undefined {
  if (process.platform === "darwin") return flagsByPs(pid);
  const args = argumentsOf(pid);
  // A process that sets its title blanks its arguments.
  return args === undefined || args[0] === "" ? undefined : { args, isExact: true };
}

/** Values are not told from flags: one that starts with a dash costs a refusal, and none can hide a flag. */
function flagNames(args: string[]): string[] {
  return args.flatMap((arg) => /^-[^\s=]+(?==|$)/.exec(arg) ?? []);
}

/** The first flag that may bring rules or hooks which a child would not have. */
export function unsharedFlag({ args }: HostFlags): string | undefined {
  const hasUnknownMode = flagValues(args, "--permission-mode").some((mode) => !KNOWN_MODES.includes(mode));
  return flagNames(args).find((name) => !HARMLESS_FLAGS.has(name)) ??
    (hasUnknownMode ? "--permission-mode" : undefined);
}

/** The first flag that may bring hooks which cannot be looked up. */
export function flagHidingHooks({ args, isExact }: HostFlags): string | undefined {
  if (flagValues(args, "--plugin-dir").some((plugin) => /\.zip$/i.test(plugin))) return "--plugin-dir";
  const hiding = isExact ? ["--plugin-url"] : ["--plugin-url", "--plugin-dir", "--settings"];
  return flagNames(args).find((name) => hiding.includes(name));
}

/** `--add-dir` takes every argument up to the next flag. */
function addedFolders(args: string[]): string[] {
  const end = args.indexOf("--");
  let flag = "";
  return args.slice(0, end < 0 ? undefined : end).flatMap((arg) => {
    if (arg.startsWith("-")) flag = arg;
    if (arg.startsWith("--add-dir=")) return arg.slice("--add-dir=".length);
    return flag === "--add-dir" && arg !== flag ? arg : [];
  });
}

/** A child must not load a repository's settings that the session left out: they can redirect its request. */
function sourceFlags({ args, isExact }: HostFlags): string[] {
  if (args.includes("--restricted")) return ["--setting-sources="];
  const sources = flagValues(args, "--setting-sources").at(-1);
  if (sources === undefined) return [];
  return isExact ? [`--setting-sources=${sources}`] : USER_SETTINGS_ONLY;
}

/** The flags that give a child the session's settings files and folders, or fewer where those are in doubt. */
export function inheritedFlags(flags: HostFlags | undefined): string[] {
  if (!flags) return USER_SETTINGS_ONLY;
  const folders = flags.isExact ? addedFolders(flags.args) : [];
  return [...sourceFlags(flags), ...folders.map((folder) => `--add-dir=${folder}`)];
}
