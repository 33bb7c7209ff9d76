/** Which settings keep a child `claude` from standing in for a session. */

import { readJsonIfPresent } from "../../system/files.ts";
import { isJsonObject } from "../../system/json.ts";
import { isTrusted } from "../settings/global_state.ts";
import type { SettingsSource } from "../settings/files.ts";

/** Set in a settings file, these come too late for the session, but would send a child to other rules. */
const RELOCATING_VARIABLE =
  /^(HOME|USERPROFILE|CLAUDE_CONFIG_DIR|CLAUDE_PROJECT_DIR|CLAUDE_CODE_\w*(SETTINGS|POLICY|RESTRICT)\w*)$/i;

/** Settings that run a command or redirect a request, even in safe mode. */
const ACTIVE_KEY = /^env$|Helpers?$|AuthRefresh$|CredentialExport$/;

function keysOf({ path }: SettingsSource): string[] {
  const document = readJsonIfPresent(path);
  return isJsonObject(document) ? Object.keys(document) : [];
}

/** The first setting under which a child would not have the session's rules. Safe mode loads no `agent`. */
export function unsharedSetting(sources: SettingsSource[]): string | undefined {
  const variables = sources.flatMap(({ settings }) => Object.keys(settings.env ?? {}));
  const variable = variables.find((name) => RELOCATING_VARIABLE.test(name));
  if (variable) return `env.${variable}`;
  return sources.some((source) => source.scope !== "flag" && keysOf(source).includes("agent"))
    ? "agent"
    : undefined;
}

/** `--print` skips the trust dialog, so a child would act on this setting of a folder that nobody has trusted. */
export function untrustedSetting(project: string, sources: SettingsSource[]): string | undefined {
  const own = sources.filter(({ scope }) => scope === "project" || scope === "local");
  const key = own.flatMap(keysOf).find((name) => ACTIVE_KEY.test(name));
  return key === undefined || isTrusted(project) ? undefined : key;
}

/** An organisation's rules reach a child only if it has the login that they came with. */
export function expectsManagedRules(sources: SettingsSource[]): boolean {
  return sources.some(({ scope, settings: { permissions } }) =>
    scope === "managed" && Boolean(permissions?.deny?.length || permissions?.ask?.length)
  );
}
