/** Tells text from binary by a file's first bytes. */

import { Buffer } from "node:buffer";
import { isBinaryFileSync } from "isbinaryfile";

/** More than the library looks at. */
export const HEAD_BYTES = 1024;
const ESCAPE = 0x1b;
const SPACE = 0x20;

/** Text in any encoding is not binary, and neither is a log full of colours. */
export function looksBinary(bytes: Uint8Array): boolean {
  const head = Buffer.from(bytes.subarray(0, HEAD_BYTES).map((byte) => byte === ESCAPE ? SPACE : byte));
  // Left to itself, the library takes most bytes over 127 that are not UTF-8 for binary.
  return isBinaryFileSync(head) && isBinaryFileSync(head, { encoding: "latin1" });
}
