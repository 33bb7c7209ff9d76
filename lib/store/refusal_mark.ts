/**
 * The mark that the running Claude Code has refused a Read. A rule that lives only in that process outlasts
 * `/clear`, which starts a new session and so a new store. The mark is kept, and pruned, with the tickets.
 */

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hookHostPid } from "../claude/host_process.ts";
import { PRIVATE_FOLDER, replaceFile } from "../system/files.ts";
import { ticketsFolder } from "./tickets.ts";

function markFile(): string {
  return join(ticketsFolder(), `${hookHostPid()}.refused`);
}

export function markRefusal(): void {
  mkdirSync(ticketsFolder(), { recursive: true, mode: PRIVATE_FOLDER });
  replaceFile(markFile(), "");
}

/** For a session's start. A process that has just started can only have found the mark of a namesake. */
export function inheritsRefusal(source?: string): boolean {
  if (source === "startup") rmSync(markFile(), { force: true });
  return existsSync(markFile());
}
