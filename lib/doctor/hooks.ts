/** Are the hooks wired, let run, and working? */

import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { STOP_OFFSET } from "../claude/read_tool.ts";
import { hooksIn, matchesTool } from "../claude/hooks/config.ts";
import { type HookCommand, ownHookName } from "../claude/hooks/own_hooks.ts";
import { findProgram } from "../system/programs.ts";
import { runProgram, shellLine } from "../system/run.ts";
import type { Invocation } from "../system/self.ts";
import { otherHooksAdvice } from "../install/install.ts";
import { type Wire, WIRING } from "../install/wiring.ts";
import { fail, ok, type Patient, REINSTALL, type Verdict, warn } from "./finding.ts";
import { type InstalledHook, installedHooks, isSafeToRun } from "./installed.ts";

const TRIAL_TIMEOUT_MS = 10_000;
const SAMPLE_SOURCE = "export function sampleEntry() {\n  return 1;\n}\n";

function lineOf({ command, args }: Invocation): string {
  return shellLine([command, ...args]);
}

/** Claude Code runs a command once, however many settings files name it. */
function distinct(hooks: InstalledHook[]): InstalledHook[] {
  return [...new Map(hooks.map((hook) => [lineOf(hook.invocation), hook])).values()];
}

/** An entry with an `if`, or one that does not wait, misses calls or answers too late. */
function serves({ name, entry }: InstalledHook, wire: Wire, tool?: string): boolean {
  return name === wire.hook && entry.event === wire.event && entry.if === undefined && entry.async !== true &&
    (tool === undefined || matchesTool(entry.matcher, tool));
}

export function checkWiring(patient: Patient): Verdict {
  const hooks = installedHooks(patient);
  if (hooks.length === 0) return fail("No hook of automode is in Claude Code's settings.", REINSTALL);
  const coverage = WIRING.map((wire) => {
    const tools = wire.tools.length > 0 ? wire.tools : [undefined];
    const counts = tools.map((tool) => distinct(hooks.filter((hook) => serves(hook, wire, tool))).length);
    return { label: `${wire.hook} on ${wire.event}`, least: Math.min(...counts), most: Math.max(...counts) };
  });
  const missing = coverage.filter(({ least }) => least === 0).map(({ label }) => label);
  if (missing.length > 0) return fail(`Not wired, or not for every tool: ${missing.join(", ")}.`, REINSTALL);
  const files = [...new Set(hooks.map(({ source }) => source.path))].join(" and ");
  const doubled = coverage.filter(({ most }) => most > 1).map(({ label }) => label);
  if (doubled.length === 0) return ok(`Every event is wired once, in ${files}.`);
  return warn(
    `Wired twice, which counts once but takes twice the time: ${doubled.join(", ")} (${files}).`,
    "Keep one install: run `automode uninstall --scope SCOPE`, or delete the entry made by hand.",
  );
}

export function checkBinary(patient: Patient): Verdict | undefined {
  const commands = [...new Set(installedHooks(patient).map(({ invocation }) => invocation.command))];
  if (commands.length === 0) return undefined;
  const gone = commands.filter((command) => !findProgram(command));
  if (gone.length === 0) return ok(`The hooks run ${commands.map(findProgram).join(" and ")}.`);
  return fail(
    `The hooks name ${gone.join(" and ")}, which is missing, not executable or not on PATH.`,
    "Put it back, or run `automode install` to point the hooks at this copy.",
  );
}

/** Each sample event, with what a working hook answers to it. */
function samples(name: HookCommand, file_path: string): [event: object, answer: RegExp][] {
  const read = { tool_name: "Read", tool_use_id: "sample", tool_input: { file_path } };
  if (name === "guard") {
    const command = { tool_name: "Bash", tool_input: { command: "cat sample.ts | head" } };
    return [[
      { hook_event_name: "PostToolBatch", tool_calls: [read, command, command] },
      /3 lookups in a row/,
    ]];
  }
  const stopped = { ...read, tool_input: { file_path, offset: STOP_OFFSET, limit: 1 } };
  return [
    [{ hook_event_name: "PreToolUse", ...read }, /updatedInput/],
    [{ hook_event_name: "PostToolUse", ...stopped }, /sampleEntry/],
  ];
}

/** Returns what went wrong, if anything did. */
async function tryHook({ name, invocation }: InstalledHook, scratch: string): Promise<string | undefined> {
  const cwd = mkdtempSync(join(scratch, "hook-"));
  const sample = join(cwd, "sample.ts");
  writeFileSync(sample, SAMPLE_SOURCE);
  writeFileSync(
    join(cwd, "automode.json"),
    JSON.stringify({ delegation: "on", delegationGateTokens: 1, otherHooksOnlyObserve: true }),
  );
  const inherited = Object.entries(process.env).filter(([variable]) => !variable.startsWith("AUTOMODE_"));
  const env = { ...Object.fromEntries(inherited), CLAUDE_CONFIG_DIR: cwd, CLAUDE_PROJECT_DIR: cwd };
  for (const [event, answer] of samples(name, sample)) {
    const stdin = JSON.stringify({
      session_id: "doctor",
      transcript_path: join(cwd, "doctor.jsonl"),
      cwd,
      ...event,
    });
    const outcome = await runProgram(invocation, { cwd, env, stdin, timeoutMs: TRIAL_TIMEOUT_MS });
    if (!outcome.ok) return `${lineOf(invocation)} failed (${outcome.output}).`;
    if (!answer.test(outcome.stdout)) {
      return `${lineOf(invocation)} did not answer a sample event as it should.`;
    }
  }
  return undefined;
}

export async function checkHooksAnswer(patient: Patient): Promise<Verdict | undefined> {
  const hooks = distinct(installedHooks(patient)).filter(({ invocation }) => findProgram(invocation.command));
  if (hooks.length === 0) return undefined;
  const unsafe = hooks.filter(({ invocation, source }) =>
    !isSafeToRun(invocation, source.scope, patient.project)
  );
  const trials = hooks.filter((hook) => !unsafe.includes(hook)).map((hook) => tryHook(hook, patient.scratch));
  const failures = (await Promise.all(trials)).filter(Boolean);
  if (failures.length > 0) return fail(failures.join(" "), "Run `automode install` from a working copy.");
  if (unsafe.length === 0) return ok("The installed hooks answer sample events.");
  return warn(
    `Not tried, since this repository supplies it: ${
      unsafe.map(({ invocation }) => lineOf(invocation)).join(", ")
    }.`,
    "If you trust it, run that copy's own `doctor`.",
  );
}

export function checkHooksEnabled({ sources }: Patient): Verdict {
  const decider = sources.findLast(({ settings }) => settings.disableAllHooks !== undefined);
  const remedy = (scope: string, key: string): string =>
    scope === "managed" ? `Ask your administrator to lift ${key}.` : `Take ${key} out of that file.`;
  if (decider?.settings.disableAllHooks) {
    return fail(`disableAllHooks is set in ${decider.path}.`, remedy(decider.scope, "disableAllHooks"));
  }
  const managed = sources.filter(({ scope }) => scope === "managed");
  const isWiredByPolicy = managed.some(({ settings }) => hooksIn(settings.hooks).some(ownHookName));
  for (const { path, settings } of isWiredByPolicy ? [] : managed) {
    const strict = settings.strictPluginOnlyCustomization;
    const isStrict = Array.isArray(strict) ? strict.includes("hooks") : strict;
    const key = settings.allowManagedHooksOnly
      ? "allowManagedHooksOnly"
      : isStrict && "strictPluginOnlyCustomization";
    if (key) return fail(`${key} in ${path} shuts out your own hooks.`, remedy("managed", key));
  }
  return ok("No setting shuts hooks out.");
}

export function checkOtherHooks({ project, settings }: Patient): Verdict {
  const advice = otherHooksAdvice(project);
  if (advice) return warn(advice.detail, advice.fix);
  return ok(
    settings.otherHooksOnlyObserve ? "You say that other hooks only observe." : "No other hook is on Read.",
  );
}
