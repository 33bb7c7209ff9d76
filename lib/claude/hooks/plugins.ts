/** The hooks that enabled plugins bring. */

import { delimiter, join, resolve } from "node:path";
import * as z from "zod/mini";
import { listFolder, readJsonIfPresent } from "../../system/files.ts";
import { isJsonObject } from "../../system/json.ts";
import { type ConfiguredHook, hooksIn } from "./config.ts";
import { configFolder } from "../locations.ts";
import type { SettingsSource } from "../settings/files.ts";

const declarationSchema = z.object({ hooks: z.optional(z.unknown()) });
const installationSchema = z.object({ installPath: z.string() });
/** The file's first version has one installation per plugin, and its second a list. */
const installedSchema = z.object({ plugins: z.record(z.string(), z.unknown()) });
const marketplacesSchema = z.record(z.string(), z.object({ installLocation: z.optional(z.string()) }));
const catalogueSchema = z.object({
  plugins: z.array(
    z.object({ name: z.string(), source: z.optional(z.unknown()), hooks: z.optional(z.unknown()) }),
  ),
});

function readJson<T>(path: string, schema: z.ZodMiniType<T>): T | undefined {
  return schema.safeParse(readJsonIfPresent(path)).data;
}

function pluginsFolder(): string {
  return process.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(configFolder(), "plugins");
}

/** A declaration is a hooks block, a file that holds one, or a list of either. */
function declaredHooks(declaration: unknown, root: string): ConfiguredHook[] {
  return [declaration].flat().flatMap((item) => {
    const value = typeof item === "string" ? readJson(resolve(root, item), z.unknown()) : item;
    return hooksIn(isJsonObject(value) ? value.hooks ?? value : undefined);
  });
}

function hooksUnder(root: string): ConfiguredHook[] {
  const manifest = readJson(join(root, ".claude-plugin", "plugin.json"), declarationSchema);
  return [...declaredHooks("hooks/hooks.json", root), ...declaredHooks(manifest?.hooks, root)];
}

/** `id` is `name@marketplace`. A marketplace that is a local folder is used in place, and may declare hooks itself. */
function hooksOfInstalled(id: string): ConfiguredHook[] {
  const [name, marketplace = ""] = id.split("@");
  const installations = readJson(join(pluginsFolder(), "installed_plugins.json"), installedSchema)
    ?.plugins[id];
  const roots = [installations].flat().flatMap((item) =>
    installationSchema.safeParse(item).data?.installPath ?? []
  );

  const known = readJson(join(pluginsFolder(), "known_marketplaces.json"), marketplacesSchema);
  const location = known?.[marketplace]?.installLocation;
  const catalogue = location
    ? readJson(join(location, ".claude-plugin", "marketplace.json"), catalogueSchema)
    : undefined;
  const entry = catalogue?.plugins.find((plugin) => plugin.name === name);
  if (location && typeof entry?.source === "string") roots.push(resolve(location, entry.source));
  return roots.flatMap((root) => [...hooksUnder(root), ...declaredHooks(entry?.hooks, root)]);
}

/** `pluginFolders` are those of `--plugin-dir`: each a plugin, or a folder of them. */
export function pluginHooks(
  sources: SettingsSource[],
  pluginFolders: string[],
): { plugin: string; hooks: ConfiguredHook[] }[] {
  const switches = Object.fromEntries(
    sources.flatMap(({ settings }) => Object.entries(settings.enabledPlugins ?? {})),
  );
  const folders = [...pluginFolders, ...process.env.CLAUDE_CODE_PLUGIN_DIRS?.split(delimiter) ?? []].filter(
    Boolean,
  );
  return [
    ...Object.keys(switches).filter((id) => switches[id]).map((id) => ({
      plugin: id,
      hooks: hooksOfInstalled(id),
    })),
    ...folders.flatMap((folder) => [folder, ...listFolder(folder).map((name) => join(folder, name))])
      .map((root) => ({ plugin: root, hooks: hooksUnder(root) })),
  ];
}
