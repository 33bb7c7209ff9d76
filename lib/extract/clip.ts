/** Keeping text within a budget of UTF-8 bytes. */

import { Buffer } from "node:buffer";

const ELLIPSIS = "…";

export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}

/** The longest start of `text` that fits. It never ends inside a character. */
export function head(text: string, maxBytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}

/** As `head`, with a mark where something was left out. */
export function clip(text: string, maxBytes: number): string {
  return byteLength(text) <= maxBytes ? text : head(text, maxBytes - byteLength(ELLIPSIS)) + ELLIPSIS;
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
