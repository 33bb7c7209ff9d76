/** An open regular file as the source of an outline. */

import { fstatSync, readSync } from "node:fs";
import type { Source } from "./byte_source.ts";

/** Reads by position, so it neither moves nor closes `fd`. */
export function fileSource(fd: number, path: string): Source {
  let buffer = new Uint8Array(0);
  return {
    path,
    size: fstatSync(fd).size,
    read(offset: number, length: number): Uint8Array {
      if (buffer.length < length) buffer = new Uint8Array(length);
      let filled = 0;
      while (filled < length) {
        const count = readSync(fd, buffer, filled, length - filled, offset + filled);
        if (count === 0) break;
        filled += count;
      }
      return buffer.subarray(0, filled);
    },
  };
}
