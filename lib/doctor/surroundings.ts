/** Checks of what automode runs in: Claude Code, both sets of settings, the environment, and the fault log. */

import { SCOUT_NAME } from "../guard/note.ts";
import { faultLog, readFaults } from "../store/faults.ts";
import { readTextIfPresent } from "../system/files.ts";
import { findProgram } from "../system/programs.ts";
import { runProgram } from "../system/run.ts";
import { scoutFile } from "../install/scout.ts";
import { fail, ok, type Patient, REINSTALL, type Verdict, warn } from "./finding.ts";

/** The oldest Claude Code that the hooks have been run in. */
const OLDEST_TRIED = "2.1.278";
const VERSION_TIMEOUT_MS = 10_000;
const RECENT_FAULT_MS = 7 * 24 * 60 * 60 * 1000;
const HARMLESS_BUN_OPTIONS = ["--smol", "--bun"];

function isOlder(version: string, than: string): boolean {
  const parts = than.split(".").map(Number);
  return (version.split(".").map((part, index) => Number(part) - (parts[index] ?? 0)).find(Boolean) ?? 0) < 0;
}

export async function checkClaudeVersion({ scratch }: Patient): Promise<Verdict> {
  const command = findProgram("claude");
  if (!command) {
    return warn("`claude` is not on PATH, and extract needs it.", "Install Claude Code, or add it to PATH.");
  }
  const { stdout, output } = await runProgram({ command, args: ["--version"] }, {
    cwd: scratch,
    timeoutMs: VERSION_TIMEOUT_MS,
  });
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (!version) return warn(`${command} gave no version (${output}).`, "Install Claude Code again.");
  if (!isOlder(version, OLDEST_TRIED)) return ok(`Claude Code is ${version}.`);
  return warn(
    `Claude Code ${version} is older than any that automode was tried on (${OLDEST_TRIED}).`,
    "Run `claude update`.",
  );
}

export function checkHostSettings({ sources }: Patient): Verdict {
  const broken = sources.filter(({ error }) => error).map(({ path, error }) => `${path}: ${error}.`);
  if (broken.length === 0) return ok("Claude Code's settings files are valid JSON.");
  return fail(
    broken.join(" "),
    "Mend the file: Claude Code ignores all of it. Comments and trailing commas are not allowed.",
  );
}

export function checkOwnSettings({ settings, problems }: Patient): Verdict {
  if (problems.length === 0) {
    return ok(`guard is ${settings.guard}, and delegation is ${settings.delegation}.`);
  }
  return warn(`${problems.join("; ")}.`, "Correct it there; `automode config --help` lists the keys.");
}

/** A project's agent wins over the user's. */
export function checkScout({ project }: Patient): Verdict {
  for (const path of [scoutFile("project", project), scoutFile("user", project)]) {
    const text = readTextIfPresent(path);
    if (text === undefined) continue;
    if (/^model:.*haiku/im.test(text)) return ok(`The scout runs on Haiku: ${path}.`);
    return warn(`The scout in ${path} does not run on Haiku.`, "Set `model: haiku` in that file.");
  }
  return warn(`The ${SCOUT_NAME} agent is missing, and Claude Code's own agents cost more.`, REINSTALL);
}

/** The executable's runtime obeys these before any of automode's code runs, and no build flag stops that. */
export function checkBunVariables({ sources }: Patient): Verdict {
  const places = [
    { path: "your environment", env: process.env },
    ...sources.map(({ path, settings }) => ({ path, env: settings.env })),
  ];
  for (const { path, env } of places) {
    const options = String(env?.BUN_OPTIONS ?? "").split(/\s+/).filter(Boolean);
    const name = env?.BUN_BE_BUN
      ? "BUN_BE_BUN"
      : options.some((option) => !HARMLESS_BUN_OPTIONS.includes(option)) && "BUN_OPTIONS";
    if (name) {
      return warn(
        `${name} is set in ${path}, and can break or slow every hook.`,
        `Unset ${name} for Claude Code.`,
      );
    }
  }
  return ok("BUN_OPTIONS is unset or harmless.");
}

export function checkFaults(): Verdict {
  const recent = readFaults().filter(({ at }) => Date.now() - Date.parse(at) < RECENT_FAULT_MS);
  const last = recent.at(-1);
  if (!last) return ok("No hook has recorded a fault in the last 7 days.");
  return warn(
    `${recent.length} fault(s) in the last 7 days. The last, in ${last.command} at ${last.at}: ${last.message}.`,
    `The calls ran as if without automode. Mend the cause, then delete ${faultLog()}* to clear this.`,
  );
}
