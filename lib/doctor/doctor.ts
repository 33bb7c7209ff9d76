/** Runs every check. Their names are in `doctor --json`, and so never change. */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readHostSettings, type SettingsSource } from "../claude/settings/files.ts";
import { resolveSettings } from "../config/layers.ts";
import { errorMessage } from "../system/errors.ts";
import * as extract from "./extract.ts";
import { fail, type Finding, type Patient, type Verdict } from "./finding.ts";
import * as hooks from "./hooks.ts";
import * as surroundings from "./surroundings.ts";

/** Undefined when another check has already found that there is nothing to examine. */
type Check = (patient: Patient) => Verdict | undefined | Promise<Verdict | undefined>;

const CHECKS: Record<string, Check> = {
  "claude-version": surroundings.checkClaudeVersion,
  "claude-settings": surroundings.checkHostSettings,
  "settings": surroundings.checkOwnSettings,
  "hooks-wired": hooks.checkWiring,
  "hooks-enabled": hooks.checkHooksEnabled,
  "binary": hooks.checkBinary,
  "hooks-answer": hooks.checkHooksAnswer,
  "other-hooks": hooks.checkOtherHooks,
  "scout": surroundings.checkScout,
  "server-registered": extract.checkRegistration,
  "server-allowed": extract.checkAllowed,
  "server-answers": extract.checkServerAnswers,
  "extract-backend": extract.checkBackend,
  "bun-options": surroundings.checkBunVariables,
  "faults": surroundings.checkFaults,
};

async function runCheck(check: string, perform: Check, patient: Patient): Promise<Finding[]> {
  try {
    const verdict = await perform(patient);
    return verdict ? [{ check, ...verdict }] : [];
  } catch (error) {
    return [{
      check,
      ...fail(`Could not check: ${errorMessage(error)}.`, "Mend that, and run `automode doctor` again."),
    }];
  }
}

/** In a session, the `env` of the person's own settings decides the back end. A repository's is never taken on. */
function adoptSessionEnvironment(sources: SettingsSource[]): void {
  for (const { settings } of sources.filter(({ scope }) => scope === "user" || scope === "managed")) {
    for (const [name, value] of Object.entries(settings.env ?? {})) {
      if (/^(ANTHROPIC|AUTOMODE|CLAUDE_CODE_USE)_/.test(name)) process.env[name] = String(value);
    }
  }
}

export async function examine(project: string, { live }: { live: boolean }): Promise<Finding[]> {
  const sources = readHostSettings(project);
  adoptSessionEnvironment(sources);
  const scratch = mkdtempSync(join(tmpdir(), "automode-doctor-"));
  try {
    const patient = { project, sources, scratch, ...resolveSettings(project) };
    const checks = Object.entries(live ? { ...CHECKS, "live-extract": extract.checkLiveCall } : CHECKS);
    return (await Promise.all(checks.map(([name, check]) => runCheck(name, check, patient)))).flat();
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
