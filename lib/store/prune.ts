/** Removes what Claude Code's own sweep never will: stores without a transcript, and tickets never taken. */

import { existsSync, lstatSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { listFolder, PRIVATE_FOLDER, removeIfEmpty, replaceFile } from "../system/files.ts";
import { sharedFolder, STATE_FILE } from "./locations.ts";
import { storesIn, transcriptFolders } from "./stores.ts";
import { ticketsFolder } from "./tickets.ts";

/** A session under `--no-session-persistence` has no transcript while it runs, and a ticket can wait on a prompt. */
const IDLE_MS = 24 * 60 * 60 * 1000;

function isIdle(path: string): boolean {
  return Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > IDLE_MS;
}

function pruneStores(transcriptFolder: string, ownStore: string): void {
  for (const { folder, hasTranscript } of storesIn(transcriptFolder)) {
    if (hasTranscript || folder === ownStore) continue;
    const stateFile = join(folder, STATE_FILE);
    if (!existsSync(stateFile) || !isIdle(stateFile)) continue;
    rmSync(folder, { recursive: true, force: true });
    removeIfEmpty(dirname(folder));
  }
}

/** Looks at the session's own project every time, and at the others once a day. */
export function prune(ownStore: string): void {
  for (const name of listFolder(ticketsFolder())) {
    const ticket = join(ticketsFolder(), name);
    if (isIdle(ticket)) rmSync(ticket, { force: true });
  }
  pruneStores(dirname(dirname(ownStore)), ownStore);

  const stamp = join(sharedFolder(), "pruned");
  if (!isIdle(stamp)) return;
  mkdirSync(sharedFolder(), { recursive: true, mode: PRIVATE_FOLDER });
  replaceFile(stamp, "");
  for (const folder of transcriptFolders()) pruneStores(folder, ownStore);
}
