/** The bounded log of what went wrong in hooks, which fail silently. `doctor` reads it. */

import { mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { errorMessage } from "../system/errors.ts";
import { PRIVATE_FOLDER } from "../system/files.ts";
import { appendRecords, readRecords } from "./json_lines.ts";
import { sharedFolder } from "./locations.ts";

/** A full log becomes the older of two. */
const MAX_LOG_BYTES = 32_000;
const MAX_MESSAGE_LENGTH = 400;

const faultSchema = v.object({ at: v.string(), command: v.string(), message: v.string() });
export type Fault = v.InferOutput<typeof faultSchema>;

export function faultLog(): string {
  return join(sharedFolder(), "faults.jsonl");
}

/** Never throws. */
export function recordFault(command: string, error: unknown): void {
  try {
    const log = faultLog();
    mkdirSync(sharedFolder(), { recursive: true, mode: PRIVATE_FOLDER });
    if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(log, `${log}.old`);
    const message = errorMessage(error).slice(0, MAX_MESSAGE_LENGTH);
    appendRecords(log, [{ at: new Date().toISOString(), command, message } satisfies Fault]);
  } catch {
    // A full disk is the likeliest fault, and it leaves nowhere to record itself.
  }
}

/** Oldest first. */
export function readFaults(): Fault[] {
  const records = [`${faultLog()}.old`, faultLog()].flatMap(readRecords);
  return records.filter((record) => v.is(faultSchema, record));
}
