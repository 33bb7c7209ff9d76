/** A server that lists the tool leaves a mark while it runs, for the gate to find. */

import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { ancestors } from "../../claude/child/process_table.ts";
import { routeDigest } from "../../claude/child/route.ts";
import { isStartedByClaudeCode } from "../../claude/host_process.ts";
import { recordFault } from "../../store/faults.ts";
import { sharedFolder } from "../../store/locations.ts";
import { isRunning } from "../../store/shared_answer.ts";
import {
  listFolder,
  PRIVATE_FOLDER,
  readJsonIfPresent,
  removeIfEmpty,
  replaceFile,
} from "../../system/files.ts";

/** A wrapper may stand between the server and its Claude Code. */
const markSchema = z.object({ ancestors: z.array(z.number()), route: z.string() });

function marksFolder(): string {
  return join(sharedFolder(), "servers");
}

/** A mark is named by its server's process id. One whose server was killed is removed here. */
export function liveMarks(): z.infer<typeof markSchema>[] {
  return listFolder(marksFolder()).flatMap((name) => {
    const path = join(marksFolder(), name);
    if (isRunning(parseInt(name))) return markSchema.safeParse(readJsonIfPresent(path)).data ?? [];
    rmSync(path, { force: true });
    return [];
  });
}

/** Leaves this server's mark, and returns what takes it away. */
export function announce(): (() => void) | undefined {
  if (!isStartedByClaudeCode()) return undefined;
  const path = join(marksFolder(), String(process.pid));
  try {
    mkdirSync(marksFolder(), { recursive: true, mode: PRIVATE_FOLDER });
    replaceFile(path, JSON.stringify({ ancestors: [...ancestors()], route: routeDigest() }));
  } catch (error) {
    recordFault("extract-server", error);
    return undefined;
  }
  return () => {
    rmSync(path, { force: true });
    removeIfEmpty(marksFolder());
  };
}
