/** Claude Code's own settings files: where they are, and what to call them. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readUserText } from "../../system/decoding.ts";
import { errorMessage } from "../../system/errors.ts";
import { realPathOf } from "../../system/files.ts";
import { parseDocument } from "../../system/json_document.ts";
import { configFolder } from "../locations.ts";
import { MANAGED, type SettingsLayer } from "./layers.ts";

export const SCOPES = ["user", "project", "local"] as const;
export type Scope = (typeof SCOPES)[number];

export function hostSettingsFile(scope: Scope, project: string): string {
  if (scope === "user") return join(configFolder(), "settings.json");
  return join(project, ".claude", scope === "project" ? "settings.json" : "settings.local.json");
}

/** For a person, from Claude Code's name for a source of settings. */
export function describeSource(source: string, project: string): string {
  if (source === MANAGED) return "the managed settings";
  const scope = SCOPES.find((name) => source === `${name}Settings`);
  const file = scope && hostSettingsFile(scope, project);
  // The local settings may be those of the repository's root, or of the main checkout.
  return file && existsSync(file) ? file : `the ${scope ?? source} settings`;
}

export interface SettingsFault {
  file?: string;
  /** The key. */
  path?: string;
  message: string;
}

/**
 * The files that `install` writes to, weakest first, for when Claude Code cannot be asked. It knows of more sources,
 * and of more faults than bad JSON.
 */
export function readScopeSettings(project: string): { sources: SettingsLayer[]; errors: SettingsFault[] } {
  const sources: SettingsLayer[] = [];
  const errors: SettingsFault[] = [];
  const files = [
    ...SCOPES.map((scope) => ({ scope, file: hostSettingsFile(scope, project) })),
    // A session started in a subfolder also takes the local settings of the repository's root.
    { scope: "local", file: hostSettingsFile("local", gitRootOf(project) ?? project) },
  ];
  const targets = files.map(({ file }) => realPathOf(file));
  for (const [index, { scope, file }] of files.entries()) {
    if (targets[index] === undefined || targets.indexOf(targets[index]) < index) continue;
    try {
      sources.push({
        source: `${scope}Settings`,
        settings: parseDocument(readUserText(file) ?? "", "strict"),
      });
    } catch (error) {
      errors.push({ file, message: errorMessage(error) });
    }
  }
  return { sources, errors };
}

export function gitRootOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : gitRootOf(dirname(folder));
}
