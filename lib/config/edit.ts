/** Changing one setting in a person's file. */

import { removeValue, setValue } from "../system/json_edit.ts";
import { readEditableJson, writeUserFile } from "../system/user_file.ts";
import { type Key, KEYS } from "./keys.ts";
import { type ConfigScope, settingsFile } from "./layers.ts";
import { excludeLocalFile } from "./project.ts";

export interface SettingPlace {
  key: Key;
  scope: ConfigScope;
  project: string;
}

/** Stores the value in its plain spelling, and returns it. */
export function writeSetting({ key, scope, project }: SettingPlace, typed: string): unknown {
  const { schema, expected, userOnly } = KEYS[key];
  if (userOnly && scope !== "user") {
    throw new Error(
      `a project cannot set ${key}, since a repository could then set it for you. Use --scope user.`,
    );
  }
  const { data, success } = schema.safeParse(typed);
  if (!success) throw new Error(`${key} cannot be "${typed}". Give ${expected}.`);
  const path = settingsFile(scope, project);
  if (scope === "local") excludeLocalFile(project);
  writeUserFile(path, setValue(readEditableJson(path, "lenient") ?? "", [key], data));
  return data;
}

/** Returns whether the file had the key. */
export function removeSetting({ key, scope, project }: SettingPlace): boolean {
  const path = settingsFile(scope, project);
  const before = readEditableJson(path, "lenient") ?? "";
  const after = removeValue(before, [key]);
  if (after !== before) writeUserFile(path, after);
  return after !== before;
}
