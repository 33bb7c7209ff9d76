/** Append-only files of one JSON record a line. */

import { constants, fstatSync, readSync } from "node:fs";
import { readTextIfPresent, withRegularFile } from "../system/files.ts";
import { parseJson } from "../system/json.ts";
import { writeAll } from "../system/stdio.ts";

const NEWLINE = 0x0a;

function endsInMidLine(fd: number): boolean {
  const { size } = fstatSync(fd);
  const last = new Uint8Array(1);
  return size > 0 && readSync(fd, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}

/** A line that a full disk cut short is closed first, so that it spoils no other. */
export function appendRecords(path: string, records: object[]): void {
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
  const flags = constants.O_RDWR | constants.O_CREAT | constants.O_APPEND;
  withRegularFile(path, (fd) => writeAll(fd, endsInMidLine(fd) ? `\n${lines}` : lines), flags);
}

/** Each line's value, which is undefined for a broken one. A missing file has none. */
export function readRecords(path: string): unknown[] {
  return (readTextIfPresent(path) ?? "").split("\n").filter((line) => line.trim()).map(parseJson);
}
