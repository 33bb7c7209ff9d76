/** Tells text from binary by a file's first bytes. It has no imports, so that a hook can load it alone. */

export const HEAD_BYTES = 8192;

/** Formats that can begin with a long stretch of plain text. */
const SIGNATURES = ["%PDF-", "GIF87a", "GIF89a", "\x89PNG", "\xff\xd8\xff", "PK\x03\x04", "!<arch>\n"];

/** Bell, backspace, white space and escape all turn up in logs. */
function isControl(code: number): boolean {
  return code < 7 || (code > 13 && code < 32 && code !== 27);
}

/** The byte order of UTF-16 text: by its mark, or by the zero halves of its ASCII characters. */
export function utf16Encoding(head: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  if (!head.includes(0)) return undefined;
  let little = 0;
  let big = 0;
  for (let index = 0; index + 1 < head.length; index += 2) {
    if (head[index + 1] === 0) little++;
    if (head[index] === 0) big++;
  }
  if (Math.max(little, big) < Math.max(2, head.length / 4)) return undefined;
  return little > big ? "utf-16le" : "utf-16be";
}

function codeUnits(head: Uint8Array): Uint8Array | Uint16Array {
  const encoding = utf16Encoding(head);
  if (!encoding) return head;
  const view = new DataView(head.buffer, head.byteOffset, head.length);
  return new Uint16Array(head.length >> 1).map((_, at) => view.getUint16(2 * at, encoding === "utf-16le"));
}

/** Judges the first `HEAD_BYTES` of a file. UTF-16 text is not binary. */
export function looksBinary(head: Uint8Array): boolean {
  const opening = String.fromCharCode(...head.subarray(0, 8));
  if (SIGNATURES.some((signature) => opening.startsWith(signature))) return true;
  const units = codeUnits(head.subarray(0, HEAD_BYTES));
  if (units.includes(0)) return true;
  let controls = 0;
  for (let index = 0; index < units.length; index++) if (isControl(units[index] ?? 0)) controls++;
  // Random bytes are 9% control characters.
  return controls > 2 + units.length / 20;
}
