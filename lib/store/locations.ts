/** Where automode keeps its own files. */

import { dirname, isAbsolute, join } from "node:path";
import { configFolder } from "../claude/locations.ts";

export const STORE_NAME = "automode";
export const STATE_FILE = "state.json";
export const EVENTS_FILE = "events.jsonl";

/** Whether an id from outside can be a file's name, on every system. */
export function isPlainSegment(name: string): boolean {
  return /^[\w-][\w.-]{0,199}$/.test(name);
}

/** Inside the session's own folder, which Claude Code deletes with the transcript. */
export function storeFolderOf(transcriptPath: string, sessionId: string): string {
  if (!isPlainSegment(sessionId)) throw new Error("the session_id is not one plain path segment");
  if (!isAbsolute(transcriptPath)) throw new Error("the transcript_path is not absolute");
  return join(dirname(transcriptPath), sessionId, STORE_NAME);
}

/** Holds what belongs to no session. */
export function sharedFolder(): string {
  return join(configFolder(), STORE_NAME);
}
