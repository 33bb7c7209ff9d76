/** The two files that a scope keeps its settings in. */

import { hostSettingsFile, type Scope } from "../claude/settings/files.ts";
import { settingsFile } from "../config/layers.ts";
import type { Dialect } from "../system/json_document.ts";
import type { Edit } from "./lever.ts";

export interface SettingsFile {
  path: string;
  dialect: Dialect;
}

export function filesOf(scope: Scope, project: string): Record<Edit["file"], SettingsFile> {
  return {
    host: { path: hostSettingsFile(scope, project), dialect: "strict" },
    own: { path: settingsFile(scope, project), dialect: "lenient" },
  };
}
