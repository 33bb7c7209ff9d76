/** Which settings keep a child `claude` from standing in for a session. */

import { join } from "node:path";
import { readJsonIfPresent } from "../../system/files.ts";
import { asFields } from "../../system/json.ts";
import { configFolder } from "../locations.ts";
import { gitRootOf, hostSettingsFile } from "../settings/files.ts";
import { isTrusted } from "../settings/global_state.ts";
import { managedSettingsIn } from "../settings/layers.ts";
import type { SettingsAnswer } from "./answers.ts";

/** Set in a settings file, these come too late for the session, but would send a child to other rules. */
const RELOCATING_VARIABLE =
  /^(HOME|USERPROFILE|CLAUDE_CONFIG_DIR|CLAUDE_PROJECT_DIR|CLAUDE_CODE_\w*(SETTINGS|POLICY|RESTRICT)\w*)$/i;

/** Settings that run a command or redirect a request, even in safe mode. */
const ACTIVE_KEY = /^env$|Helpers?$|AuthRefresh$|CredentialExport$/;

function keysOf(value: unknown): string[] {
  return Object.keys(asFields(value));
}

function readObject(path: string): Record<string, unknown> {
  return asFields(readJsonIfPresent(path));
}

/** The first setting under which a child would not have the session's rules. Safe mode loads no `agent`. */
export function unsharedSetting({ effective }: SettingsAnswer): string | undefined {
  const variable = keysOf(effective.env).find((name) => RELOCATING_VARIABLE.test(name));
  if (variable) return `env.${variable}`;
  return effective.agent === undefined ? undefined : "agent";
}

/** `--print` skips the trust dialog, so a child would act on this setting of a folder that nobody has trusted. */
export function untrustedSetting(project: string, { sources }: SettingsAnswer): string | undefined {
  const own = sources.filter(({ source }) => source === "projectSettings" || source === "localSettings");
  const key = own.flatMap(({ settings }) => keysOf(settings)).find((name) => ACTIVE_KEY.test(name));
  return key === undefined || isTrusted(project) ? undefined : key;
}

/**
 * Undoes the variables that an untrusted folder sets, such as a base URL for the person's key. They are read from its
 * files, since a child that is asked for them has already taken them up.
 */
export function untrustedVariables(project: string): Record<string, string> {
  const files = [
    hostSettingsFile("project", project),
    ...[project, gitRootOf(project) ?? project].map((root) => hostSettingsFile("local", root)),
  ].filter((file) => file !== hostSettingsFile("user", project));
  const names = files.flatMap((file) => keysOf(readObject(file).env));
  if (names.length === 0 || isTrusted(project)) return {};
  return Object.fromEntries(names.map((name) => [name, process.env[name] ?? ""]));
}

/**
 * An organisation's server gives its settings only to the login that they belong to, which Claude Code may keep from
 * a child. True when the session's copy of them sets one of `keys`, and the child has none.
 */
export function hasUnloadedPolicy(settings: SettingsAnswer, keys: string[]): boolean {
  const isLoaded = settings.served_settings_state !== "ineligible" &&
    managedSettingsIn(settings.sources) !== undefined;
  const copy = isLoaded ? {} : readObject(join(configFolder(), "remote-settings.json"));
  return keys.some((key) => keysOf(copy[key]).length > 0);
}
