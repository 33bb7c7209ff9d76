/** Finding the stores of past sessions. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { transcriptsFolder } from "../claude/locations.ts";
import { listFolder } from "../system/files.ts";
import { STORE_NAME } from "./locations.ts";

export interface FoundStore {
  sessionId: string;
  folder: string;
  hasTranscript: boolean;
}

/** Each project's folder of transcripts. */
export function transcriptFolders(): string[] {
  return listFolder(transcriptsFolder()).map((name) => join(transcriptsFolder(), name));
}

export function storesIn(transcriptFolder: string): FoundStore[] {
  const names = new Set(listFolder(transcriptFolder));
  return [...names].filter((name) => !name.endsWith(".jsonl"))
    .map((sessionId) => ({
      sessionId,
      folder: join(transcriptFolder, sessionId, STORE_NAME),
      hasTranscript: names.has(`${sessionId}.jsonl`),
    }))
    .filter(({ folder }) => existsSync(folder));
}
