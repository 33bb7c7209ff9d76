/** Keeping text within a budget of UTF-8 bytes. */

export const ELLIPSIS = "…";

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** How many UTF-16 units of `characters`, taken in turn, fit. */
function lengthWithin(characters: string[], maxBytes: number): number {
  let [length, bytes] = [0, 0];
  for (const character of characters) {
    if ((bytes += byteLength(character)) > maxBytes) break;
    length += character.length;
  }
  return length;
}

/** The longest start of `text` that fits. It never ends inside a character. */
export function head(text: string, maxBytes: number): string {
  return text.slice(0, lengthWithin([...text.slice(0, maxBytes + 1)], maxBytes));
}

/** The longest end of `text` that fits. */
export function tail(text: string, maxBytes: number): string {
  return text.slice(text.length - lengthWithin([...text.slice(-maxBytes - 1)].reverse(), maxBytes));
}

/** As `head`, with a mark where something was left out. */
export function clip(text: string, maxBytes: number): string {
  return byteLength(text) <= maxBytes ? text : head(text, maxBytes - byteLength(ELLIPSIS)) + ELLIPSIS;
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
