/** The sources of Claude Code's settings, as it lists them. */

/** Claude Code's name for an organisation's settings, wherever they come from. */
export const MANAGED = "policySettings";

/** One source of settings, as Claude Code lists it. */
export interface SettingsLayer {
  source: string;
  settings: Record<string, unknown>;
}

/** Undefined where no organisation manages the session. */
export function managedSettingsIn(sources: SettingsLayer[]): SettingsLayer["settings"] | undefined {
  return sources.find(({ source }) => source === MANAGED)?.settings;
}
