/** Works out what `tune --apply` has to write, in full before anything is changed. */

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Scope } from "../claude/settings/files.ts";
import { excludeLocalFile, isLocalFileExcluded } from "../config/project.ts";
import { errorMessage } from "../system/errors.ts";
import { sourceAt } from "../system/json_edit.ts";
import { readEditableJson, writeUserFile } from "../system/user_file.ts";
import { type Draft, withChange } from "./changes.ts";
import type { Edit } from "./lever.ts";
import { filesOf } from "./places.ts";
import { type Change, readTuneRecords, writeTuneRecord } from "./record.ts";
import type { Choices } from "./bill_replay.ts";

/** All that is done to one file. */
export interface FileChange {
  /** Orders in the present tense, so that they read right in a dry run too. */
  summaries: string[];
  notes: string[];
  perform(): void;
}

function summaryOf({ lever, path, value, appends }: Change, file: string, text = ""): string {
  const key = path.join(".");
  const over = appends ? undefined : sourceAt(text, path);
  const action = appends ? `add ${value} to ${key}` : `set ${key} to ${value}`;
  return `${action} in ${file} (${lever}${over === undefined ? "" : `; it was ${over}`})`;
}

function planFile(kind: Edit["file"], changes: Change[], scope: Scope, project: string): FileChange[] {
  const { path, dialect } = filesOf(scope, project)[kind];
  const earlier = readTuneRecords()[path];
  let draft: Draft = {
    text: readEditableJson(path, dialect),
    record: earlier ?? { changes: [], containers: [] },
  };
  const summaries: string[] = [];
  for (const change of changes) {
    try {
      const next = withChange(draft, change);
      if (next) summaries.push(summaryOf(change, path, draft.text));
      draft = next ?? draft;
    } catch (error) {
      throw new Error(
        `cannot edit ${path}: ${errorMessage(error)}. Nothing was changed; mend the file and try again.`,
      );
    }
  }
  const { text, record } = draft;
  if (text === undefined || summaries.length === 0) return [];
  const mustExclude = kind === "own" && scope === "local" && !isLocalFileExcluded(project);
  // Whichever of the scope's files is the last to go takes the folder with it.
  const madeFolder = !existsSync(dirname(path)) ||
    Object.entries(readTuneRecords()).some(([other, { madeFolder }]) =>
      madeFolder && dirname(other) === dirname(path)
    );
  function perform(): void {
    // The record comes first: a change without one could not be undone.
    writeTuneRecord(path, { ...record, madeFolder, excludedIn: mustExclude ? project : record.excludedIn });
    try {
      writeUserFile(path, text ?? "");
    } catch (error) {
      writeTuneRecord(path, earlier);
      throw error;
    }
    if (mustExclude) excludeLocalFile(project);
  }
  return [{ summaries, notes: [], perform }];
}

export function planApply(choices: Choices, scope: Scope, project: string, now: Date): FileChange[] {
  const edits = [...choices].flatMap(([lever, value]) =>
    lever.edits(value).map(({ file, ...edit }) => ({
      file,
      change: { lever: lever.name, at: now.toISOString(), ...edit },
    }))
  );
  return [...Map.groupBy(edits, ({ file }) => file)].flatMap(([kind, group]) =>
    planFile(kind, group.map(({ change }) => change), scope, project)
  );
}
