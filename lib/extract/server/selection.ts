/** From a permitted file's bytes to an excerpt. Only the lines asked for are held and decoded. */

import { Buffer } from "node:buffer";
import { HEAD_BYTES, looksBinary } from "../../system/binary.ts";
import type { Source } from "../../system/byte_source.ts";
import { decodeText, encodingOf } from "../../system/decoding.ts";
import {
  binaryFile,
  endsBeforeRange,
  type Excerpt,
  excerptOf,
  MAX_TOTAL_BYTES,
  tooLarge,
} from "../excerpt.ts";
import { detail, Failure } from "../failure.ts";
import type { Target } from "../target.ts";

/** How far into a file a range can lie: the search for its first line holds up the server. */
const MAX_SCANNED_BYTES = 1 << 30;
/** A multiple of every code unit's size. */
const CHUNK_BYTES = 1 << 20;
/** UTF-32 takes up to four times the bytes that are sent. */
const MAX_SELECTED_BYTES = 4 * MAX_TOTAL_BYTES + 4;

/** How much of the file is worth loading. */
export function bytesToLoad({ range }: Target): number {
  return range ? MAX_SCANNED_BYTES : MAX_SELECTED_BYTES;
}

/** UTF-16 and UTF-32 are known by the file's start. In any other encoding a line ends in one byte. */
function wideEncodingOf(head: Uint8Array): { name: string; newline: Uint8Array } | undefined {
  const name = encodingOf(head);
  const bits = /^utf-(16|32)/i.exec(name)?.[1];
  if (bits === undefined) return undefined;
  const isBigEndian = /be$/i.test(name) || head[0] === 0xfe || (head[0] === 0 && head[1] === 0);
  const newline = new Uint8Array(Number(bits) / 8);
  newline[isBigEndian ? newline.length - 1 : 0] = 0x0a;
  return { name: `utf-${bits}${isBigEndian ? "be" : "le"}`, newline };
}

/** The offset that lies `count` lines on from `from`; undefined when there are too few line ends before `end`. */
function skipLines(
  source: Source,
  newline: Uint8Array,
  span: [number, number],
  count: number,
): number | undefined {
  const [from, end] = span;
  let left = count;
  if (left === 0) return from;
  for (let offset = from; offset < end; offset += CHUNK_BYTES) {
    const bytes = source.read(offset, Math.min(CHUNK_BYTES, end - offset));
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = chunk.indexOf(newline); at >= 0; at = chunk.indexOf(newline, at + 1)) {
      if (at % newline.length === 0 && --left === 0) return offset + at + newline.length;
    }
  }
  return undefined;
}

/** `isWhole` is false when the file goes on beyond `source`. */
export function selectExcerpt(target: Target, source: Source, isWhole: boolean = true): Excerpt {
  const { name, range } = target;
  const head = source.read(0, HEAD_BYTES).slice();
  if (looksBinary(head)) throw binaryFile(target);
  const wide = wideEncodingOf(head);
  const newline = wide?.newline ?? Uint8Array.of(0x0a);
  const size = Math.min(source.size, MAX_SCANNED_BYTES);
  const from = skipLines(source, newline, [0, size], (range?.start ?? 1) - 1) ?? size;
  const limit = Math.min(size, from + MAX_SELECTED_BYTES);
  const to = range && skipLines(source, newline, [from, limit], range.end - range.start + 1);
  if (to === undefined && (limit < source.size || !isWhole)) {
    if (limit - from > MAX_TOTAL_BYTES || !range) throw tooLarge(`${detail(name)} is`);
    throw new Failure("too-large", `the range lies too far into ${detail(name)}, which is very large`);
  }
  if (range && from === size) throw endsBeforeRange(target);
  const bytes = source.read(from, (to ?? limit) - from);
  const encoding = wide?.name ?? encodingOf(bytes);
  const excerpt = excerptOf(target, decodeText(bytes, encoding));
  return /^(utf|ascii)/i.test(encoding) ? excerpt : { ...excerpt, guessedEncoding: encoding };
}
