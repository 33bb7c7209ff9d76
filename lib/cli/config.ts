/** `automode config` */

import { projectFolder } from "../claude/locations.ts";
import { removeSetting, type SettingPlace, writeSetting } from "../config/edit.ts";
import { describeUnknownKey, isKey, type Key, KEY_NAMES, KEYS } from "../config/keys.ts";
import { CONFIG_SCOPES, type Origin, resolveSettings, settingsFile } from "../config/layers.ts";
import { print } from "../system/stdio.ts";
import { columns, printable } from "../system/terminal.ts";
import { oneOf, parseArguments } from "./arguments.ts";

const USAGE = {
  name: "config",
  operands: "[KEY [VALUE]]",
  maxOperands: 2,
  description: "Shows each setting and where its value came from, or sets one.\n" +
    "A change takes effect in the next Claude Code session.",
  options: {
    scope: {
      value: "SCOPE",
      help: "The file to change: user (the default), project, or local (yours, for this project)",
    },
    unset: { help: "Take KEY out of that file" },
  },
  epilogue: ["Keys:", ...columns(KEY_NAMES.map((key) => ["", key, KEYS[key].help]))].join("\n"),
} as const;

function spell(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function describeOrigin(origin?: Origin): string {
  return origin ? `${origin.layer}: ${origin.where}` : "default";
}

function show(keys: Key[], project: string): void {
  const { settings, origins, problems } = resolveSettings(project);
  const rows = keys.map((key) => [key, spell(settings[key]), `(${describeOrigin(origins[key])})`]);
  for (const line of [...columns(rows), ...problems.map((problem) => `warning: ${problem}`)]) {
    print(printable(line));
  }
}

function change(place: SettingPlace, typed: string | undefined): void {
  const { key, scope, project } = place;
  const file = printable(settingsFile(scope, project));
  if (typed !== undefined) print(`Set ${key} to ${printable(spell(writeSetting(place, typed)))} in ${file}.`);
  else if (removeSetting(place)) print(`Took ${key} out of ${file}.`);
  else return print(`${key} is not set in ${file}.`);

  const { settings, origins } = resolveSettings(project);
  if (origins[key]?.layer !== scope) {
    print(printable(`In this folder it is ${spell(settings[key])} (${describeOrigin(origins[key])}).`));
  }
  if (key === "prices") return;
  print(
    `This takes effect in your next session${
      key === "delegation" ? "; restart Claude Code for the extract tool" : ""
    }.`,
  );
}

export function run(args: string[]): number {
  const parsed = parseArguments(USAGE, args);
  if (!parsed) return 0;
  const { options, operands: [key, value] } = parsed;
  const scope = oneOf("--scope", options.scope ?? "user", CONFIG_SCOPES);
  const project = projectFolder();
  if (key !== undefined && !isKey(key)) {
    throw new Error(`${describeUnknownKey(key)}. Run \`automode config --help\` for the keys.`);
  }
  if (options.unset && (key === undefined || value !== undefined)) {
    throw new Error("--unset takes a key and no value, as in `automode config --unset guardEvery`.");
  }
  if (key !== undefined && (value !== undefined || options.unset)) change({ key, scope, project }, value);
  else show(key === undefined ? KEY_NAMES : [key], project);
  return 0;
}
