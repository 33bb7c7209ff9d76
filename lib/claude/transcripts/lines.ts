/** Streams a file's lines in bounded memory. */

import { Buffer } from "node:buffer";
import { closeSync, readSync } from "node:fs";
import { openRegularFile } from "../../system/files.ts";

const CHUNK_BYTES = 1 << 20;
/** A row holds a result twice and may hold images, yet the longest seen in real transcripts is 2 MB. */
const MAX_LINE_BYTES = 1 << 27;
const NEWLINE = 0x0a;

/** One for all files: thousands of short-lived megabytes would outrun the collector. */
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

/**
 * Calls `onLine` with each line's bytes, which the next line overwrites, or with undefined for one too long to hold. Pauses after each chunk, with
 * its size.
 */
export function* readLines(path: string, onLine: (line: Buffer | undefined) => void): Generator<number> {
  let head: Buffer[] = [];
  let headBytes = 0;

  function endLine(tail: Buffer): void {
    if (headBytes === 0) return onLine(tail);
    onLine(headBytes > MAX_LINE_BYTES ? undefined : Buffer.concat([...head, tail]));
    head = [];
    headBytes = 0;
  }

  function split(bytes: Buffer): void {
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      endLine(bytes.subarray(start, end));
      start = end + 1;
    }
    headBytes += bytes.length - start;
    if (start < bytes.length && headBytes <= MAX_LINE_BYTES) head.push(Buffer.from(bytes.subarray(start)));
  }

  const fd = openRegularFile(path);
  try {
    for (let count = readSync(fd, chunk); count > 0; count = readSync(fd, chunk)) {
      split(chunk.subarray(0, count));
      yield count;
    }
  } finally {
    closeSync(fd);
  }
  if (headBytes > 0) endLine(Buffer.alloc(0));
}
