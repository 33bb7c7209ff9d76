/** Streams a file's lines in bounded memory. */

import { Buffer } from "node:buffer";
import { readSync } from "node:fs";
import { withRegularFile } from "../../system/files.ts";

const CHUNK_BYTES = 1 << 20;
/** A row holds a result twice and may hold images, yet the longest seen in real transcripts is 2 MB. */
const MAX_LINE_BYTES = 1 << 27;
const NEWLINE = 0x0a;

/** One for all files: thousands of short-lived megabytes would outrun the collector. */
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

/** Calls `onLine` with each line's text, or with undefined for one too long to hold. */
export function forEachLine(
  path: string,
  onLine: (text: string | undefined) => void,
  onBytes: (count: number) => void,
): void {
  let head: Buffer[] = [];
  let headBytes = 0;

  function endLine(tail: Buffer): void {
    if (headBytes > MAX_LINE_BYTES) onLine(undefined);
    else onLine((headBytes === 0 ? tail : Buffer.concat([...head, tail])).toString("utf8"));
    head = [];
    headBytes = 0;
  }

  withRegularFile(path, (fd) => {
    for (let count = readSync(fd, chunk); count > 0; count = readSync(fd, chunk)) {
      const bytes = chunk.subarray(0, count);
      let start = 0;
      for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
        endLine(bytes.subarray(start, end));
        start = end + 1;
      }
      headBytes += count - start;
      if (headBytes <= MAX_LINE_BYTES) head.push(Buffer.from(bytes.subarray(start)));
      onBytes(count);
    }
  });
  if (headBytes > 0) endLine(Buffer.alloc(0));
}
