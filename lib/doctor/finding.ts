/** What a check says, and what all checks are given. */

import type { SettingsSource } from "../claude/settings/files.ts";
import type { ResolvedSettings } from "../config/layers.ts";

export interface Verdict {
  status: "ok" | "warn" | "fail";
  detail: string;
  /** Empty when there is nothing to fix. */
  fix: string;
}

export interface Finding extends Verdict {
  check: string;
}

export interface Patient extends ResolvedSettings {
  project: string;
  /** Claude Code's settings, weakest first. */
  sources: SettingsSource[];
  /** An empty folder for trial runs, which must not touch the person's stores or fault log. */
  scratch: string;
}

export function ok(detail: string): Verdict {
  return { status: "ok", detail, fix: "" };
}

export function warn(detail: string, fix: string): Verdict {
  return { status: "warn", detail, fix };
}

export function fail(detail: string, fix: string): Verdict {
  return { status: "fail", detail, fix };
}

export const REINSTALL = "Run `automode install`.";
