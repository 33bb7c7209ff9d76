/** Claude Code's own settings files: where they are, and the parts of them that automode reads. */

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { errorMessage } from "../../system/errors.ts";
import { listFolder, readTextIfPresent, realPathOf } from "../../system/files.ts";
import { parseDocument } from "../../system/json_document.ts";
import { configFolder } from "../locations.ts";

export const SCOPES = ["user", "project", "local"] as const;
export type Scope = (typeof SCOPES)[number];

/** One bad key must not hide the others. */
function tolerant<T>(schema: z.ZodMiniType<T>): z.ZodMiniType<T | undefined> {
  return z.catch(z.optional(schema), undefined);
}

const names = tolerant(z.array(z.unknown()));

const hostSettingsSchema = z.object({
  hooks: z.optional(z.unknown()),
  disableAllHooks: tolerant(z.boolean()),
  allowManagedHooksOnly: tolerant(z.boolean()),
  allowManagedPermissionRulesOnly: tolerant(z.boolean()),
  strictPluginOnlyCustomization: tolerant(z.union([z.boolean(), z.array(z.unknown())])),
  enabledPlugins: tolerant(z.record(z.string(), z.unknown())),
  env: tolerant(z.record(z.string(), z.unknown())),
  apiKeyHelper: tolerant(z.string()),
  permissions: tolerant(z.object({ allow: names, ask: names, deny: names })),
  disabledMcpjsonServers: names,
});

export type HostSettings = z.infer<typeof hostSettingsSchema>;

export interface SettingsSource {
  scope: Scope | "managed" | "flag";
  /** The file, or the flag that held the JSON. */
  path: string;
  settings: HostSettings;
  /** Why the file could not be read, in which case `settings` is empty. */
  error?: string;
}

export function hostSettingsFile(scope: Scope, project: string): string {
  if (scope === "user") return join(configFolder(), "settings.json");
  return join(project, ".claude", scope === "project" ? "settings.json" : "settings.local.json");
}

export function gitRootOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : gitRootOf(dirname(folder));
}

function managedFolder(): string {
  if (process.platform === "darwin") return "/Library/Application Support/ClaudeCode";
  return process.platform === "win32" ? "C:\\Program Files\\ClaudeCode" : "/etc/claude-code";
}

function managedFiles(): string[] {
  const dropIns = join(managedFolder(), "managed-settings.d");
  return [
    join(managedFolder(), "managed-settings.json"),
    ...listFolder(dropIns).filter((name) => name.endsWith(".json")).sort().map((name) => join(dropIns, name)),
    // The cache of an organisation's server-managed settings.
    join(configFolder(), "remote-settings.json"),
  ];
}

function readSource(scope: SettingsSource["scope"], path: string, inline?: string): SettingsSource[] {
  try {
    const text = inline ?? readTextIfPresent(path);
    return text === undefined
      ? []
      : [{ scope, path, settings: hostSettingsSchema.parse(parseDocument(text, "strict")) }];
  } catch (error) {
    return [{ scope, path, settings: hostSettingsSchema.parse({}), error: errorMessage(error) }];
  }
}

/** The sources that exist, weakest first. `flagSettings` are the values of `--settings`: a file, or JSON. */
export function readHostSettings(project: string, flagSettings: string[] = []): SettingsSource[] {
  // A session started in a subfolder also takes the local settings of the repository's root.
  const localRoots = [gitRootOf(project) ?? project, project];
  const sources = [
    ...readSource("user", hostSettingsFile("user", project)),
    ...readSource("project", hostSettingsFile("project", project)),
    ...localRoots.flatMap((root) => readSource("local", hostSettingsFile("local", root))),
    ...flagSettings.flatMap((value) =>
      value.trimStart().startsWith("{")
        ? readSource("flag", "--settings", value)
        : readSource("flag", resolve(project, value))
    ),
    ...managedFiles().flatMap((path) => readSource("managed", path)),
  ];
  const files = sources.map(({ path }) => realPathOf(path));
  return sources.filter((_, index) => files[index] === undefined || files.indexOf(files[index]) === index);
}
