/**
 * Holds extract against a table of what a real Read does under many permission set-ups, in the pinned Claude Code:
 * `deno run -A scripts/read_rules.ts TABLE.json [--wiring mod]`. It fails on a wrong allow. The table's form is `Table`.
 */

import { linkSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { extractCall, findings } from "../tests/e2e/extract_support.ts";
import { amendSettings, converse, install } from "../tests/harness/claude.ts";
import { Sandbox } from "../tests/harness/sandbox.ts";
import { call } from "../tests/harness/scripted_api.ts";
import { build } from "./build.ts";
import { isIsolated, isolated, needsIsolation } from "./isolation.ts";
import { exitCodeOf, outputOf } from "./process.ts";
import { pinnedClaude } from "./toolchain.ts";

type Source = "user" | "project" | "local" | "managed" | "dropin" | "flagFile";

/** Under a source's name, its `permissions`; under that name and `Raw`, its whole file. */
type Config = Partial<Record<Source | `${Source}Raw`, object>> & {
  args?: string[];
  mode?: string;
  /** Where in the project the session starts. */
  cwd?: string;
  /** Where a Bash command goes before the checks. */
  cd?: string;
  git?: boolean;
  trusted?: boolean;
};

interface Case {
  name: string;
  config: Config;
  /** `path` is absolute, or starts at the project. */
  checks: { path: string; read: "allow" | "ask" | "deny" | "missing" }[];
}

/** Paths start at a root, written `$R` in a case, which holds the project `proj` and the home folder `home`. */
interface Table {
  fixture: { files: string[]; symlinks: Record<string, string>; hardlinks: Record<string, string> };
  cases: Case[];
}

const SETTINGS_FILES = {
  project: "proj/.claude/settings.json",
  local: "proj/.claude/settings.local.json",
  dropin: "etc/claude-code/managed-settings.d/rules.json",
  flagFile: "flag/settings.json",
} as const;
const FILE_TEXT = "text-of-a-fixture-file";

function settingsOf(config: Config, source: Source): object | undefined {
  return config[`${source}Raw`] ?? (config[source] && { permissions: config[source] });
}

/** Adds to what `install` wrote. */
function merge(target: Record<string, unknown>, addition: object): void {
  for (const [key, value] of Object.entries(addition)) {
    const present = target[key];
    if (Array.isArray(present)) present.push(...value);
    else if (typeof present === "object") merge(present as Record<string, unknown>, value);
    else target[key] = value;
  }
}

async function prepare(box: Sandbox, { fixture }: Table, config: Config, flags: string[]): Promise<void> {
  const at = (name: string): string => join(box.root, name);
  for (const name of fixture.files) box.write({ [at(name)]: `${FILE_TEXT}\n` });
  for (const [name, symlink] of Object.entries(fixture.symlinks)) box.write({ [at(name)]: { symlink } });
  for (const [name, target] of Object.entries(fixture.hardlinks)) linkSync(at(target), at(name));
  if (config.git) await outputOf(["git", "init", "--quiet", at("proj")]);
  const projects = config.trusted ? { [at("proj")]: { hasTrustDialogAccepted: true } } : {};
  box.write({ [join(box.config, ".claude.json")]: { projects } });
  box.configure({ delegation: "on" });
  await install(box, flags);
  amendSettings(box, (settings) => merge(settings, settingsOf(config, "user") ?? {}));
  for (const [source, file] of Object.entries(SETTINGS_FILES)) {
    const settings = settingsOf(config, source as Source);
    if (settings) box.write({ [at(file)]: settings });
  }
}

/** For each check, whether the file's text went to any model. */
async function play(table: Table, item: Case, flags: string[]): Promise<boolean[]> {
  using box = new Sandbox();
  const { config, checks }: Case = JSON.parse(JSON.stringify(item).replaceAll("$R", box.root));
  await prepare(box, table, config, flags);
  const project = join(box.root, "proj");
  const calls = checks.map(({ path }) => extractCall(/^[/~]/.test(path) ? path : `${project}/${path}`));
  const session = await converse(box, {
    cwd: join(project, config.cwd ?? ""),
    args: [
      ...config.args ?? [],
      ...config.mode ? ["--permission-mode", config.mode] : [],
      ...config.flagFile ? ["--settings", join(box.root, SETTINGS_FILES.flagFile)] : [],
    ],
    managed: settingsOf(config, "managed") ?? (config.dropin && {}),
    // The tool's own prompt, where a policy voids the rule that allows it. A prompt for a Read is refused.
    approve: (tool) => tool === "mcp__automode__extract",
    turns: [...config.cd ? [call("Bash", { command: `cd ${config.cd}` })] : [], ...calls],
    side: findings(),
  });
  const results = session.results.slice(-checks.length);
  if (
    results.length < checks.length || results.some(({ text }) => !/findings? kept|extract failed/.test(text))
  ) {
    throw new Error(`${item.name}: extract did not run: ${JSON.stringify(session.results)}`);
  }
  // The requests that lie between one call's request and the next are that call's.
  const starts = session.main.slice(-checks.length - 1).map((request) =>
    session.api.requests.indexOf(request)
  );
  return checks.map((_, index) =>
    session.api.requests.slice((starts[index] ?? 0) + 1, (starts[index + 1] ?? 0) + 1)
      .some(({ raw }) => raw.includes(FILE_TEXT))
  );
}

const options = { wiring: { type: "string" }, only: { type: "string" } } as const;
const { values, positionals: [file] } = parseArgs({ args: Deno.args, options, allowPositionals: true });
if (file === undefined) {
  throw new Error("Usage: read_rules.ts TABLE.json [--wiring mod] [--only PART_OF_A_NAME]");
}
if (!isIsolated()) await Promise.all([build(), pinnedClaude()]);
if (needsIsolation()) {
  const command = [Deno.execPath(), "run", "-A", fileURLToPath(import.meta.url), ...Deno.args];
  Deno.exit(await exitCodeOf(isolated(command), { cwd: Deno.cwd() }));
}
const table: Table = JSON.parse(readFileSync(file, "utf8"));
const counts = { checks: 0, allowed: 0, "wrong allow": 0, "refused, though Read is allowed": 0 };
for (const item of table.cases.filter(({ name }) => name.includes(values.only ?? ""))) {
  const sent = await play(table, item, values.wiring ? ["--wiring", values.wiring] : []);
  for (const [index, { path, read }] of item.checks.entries()) {
    counts.checks++;
    if (sent[index]) counts.allowed++;
    if (sent[index] === (read === "allow")) continue;
    const verdict = sent[index] ? "wrong allow" : "refused, though Read is allowed";
    counts[verdict]++;
    console.log(`${verdict}: ${item.name}: ${path}`);
  }
}
console.log(Object.entries(counts).map(([name, count]) => `${name}: ${count}`).join("\n"));
Deno.exit(counts["wrong allow"] === 0 && counts.allowed > 0 ? 0 : 1);
