/** An install or uninstall as a list of steps, worked out in full before anything is changed. */

import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { projectServersFile } from "../claude/settings/mcp_servers.ts";
import { hostSettingsFile, type Scope } from "../claude/settings/files.ts";
import { settingsFile } from "../config/layers.ts";
import { writeUserFile } from "../system/user_file.ts";
import { ALLOW_LIST } from "./allow_rule.ts";
import { scoutFile } from "./scout.ts";
import { WIRING } from "./wiring.ts";

export interface Step {
  /** An order in the present tense, so that it reads right in a dry run too. */
  summary: string;
  perform(): void | Promise<void>;
}

export interface Plan {
  steps: Step[];
  /** What the person should know or do. */
  advice: string[];
  /** Bookkeeping that is not worth a line, done before and after the steps. */
  before?(): void;
  after?(): void;
}

/** The places that one scope's install touches. */
export interface Site {
  scope: Scope;
  project: string;
  hostSettings: string;
  ownSettings: string;
  scout: string;
  /** Only the project scope keeps its servers in a file of their own. */
  servers?: string;
}

/** The containers that the entries go into, innermost first. */
export const CONTAINERS: string[][] = [
  ...[...new Set(WIRING.map(({ event }) => event))].map((event) => ["hooks", event]),
  ["hooks"],
  ALLOW_LIST,
  ["permissions"],
];

export function siteOf(scope: Scope, project: string): Site {
  return {
    scope,
    project,
    hostSettings: hostSettingsFile(scope, project),
    ownSettings: settingsFile(scope === "user" ? "user" : "project", project),
    scout: scoutFile(scope, project),
    servers: scope === "project" ? projectServersFile(project) : undefined,
  };
}

/** The folders that an install may have to make, innermost first. */
export function foldersOf({ scout, hostSettings }: Site): string[] {
  return [dirname(scout), dirname(hostSettings)];
}

/** No step when nothing differs. With no text `after`, the file is deleted. */
export function fileSteps(summary: string, path: string, before?: string, after?: string): Step[] {
  if (before === after) return [];
  return [{ summary, perform: () => after === undefined ? rmSync(path) : writeUserFile(path, after) }];
}
