/** Cutting the tool results out of a large event before it is parsed, which would take most of the hook's time. */

import { Buffer } from "node:buffer";

/** A hook reads only how a result starts. */
const KEPT_BYTES = 256;
const WINDOW_BYTES = 8192;
/** Inside a JSON string the quotes would be escaped, so these bytes can only be a key. */
const KEY = '"tool_response":';
const [SPACE, QUOTE, BACKSLASH, LETTER_U] = [0x20, 0x22, 0x5c, 0x75];

function isEscaped(json: Buffer, quote: number): boolean {
  let backslashes = 0;
  while (json[quote - 1 - backslashes] === BACKSLASH) backslashes++;
  return backslashes % 2 === 1;
}

/** A pattern passes over the plainly escaped quotes, since a loop here would end before it was compiled. */
function closingQuote(json: Buffer, start: number): number {
  for (let from = json.indexOf(QUOTE, start); from >= 0; from = json.indexOf(QUOTE, from + WINDOW_BYTES)) {
    const window = json.toString("latin1", from, from + WINDOW_BYTES);
    for (const { index } of window.matchAll(/"(?<![^\\]\\")/g)) {
      if (!isEscaped(json, from + index)) return from + index;
    }
  }
  return json.length;
}

/** The first place past the kept bytes that is not inside an escape. */
function cutPoint(json: Buffer, start: number, end: number): number {
  let cut = start;
  while (cut < Math.min(start + KEPT_BYTES, end)) {
    cut += json[cut] !== BACKSLASH ? 1 : json[cut + 1] === LETTER_U ? 6 : 2;
  }
  return Math.min(cut, end);
}

/** The same JSON, but each `tool_response` that is a string holds only its start. */
export function withShortResponses(json: Buffer): Buffer {
  const parts: Buffer[] = [];
  let copied = 0;
  for (let key = json.indexOf(KEY); key >= 0; key = json.indexOf(KEY, Math.max(copied, key + 1))) {
    let opening = key + KEY.length;
    while (json[opening] === SPACE) opening++;
    if (json[opening] !== QUOTE) continue;
    const end = closingQuote(json, opening + 1);
    parts.push(json.subarray(copied, cutPoint(json, opening + 1, end)));
    copied = end;
  }
  return Buffer.concat([...parts, json.subarray(copied)]);
}
