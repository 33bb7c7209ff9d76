/** From a permitted file's bytes to the lines that go to the model, numbered as Read numbers them. */

import type { FileBytes } from "../claude/child/reads.ts";
import { looksBinary } from "../system/binary.ts";
import { decodeText } from "../system/decoding.ts";
import { byteLength } from "./clip.ts";
import { curable, detail, Failure } from "./failure.ts";
import type { Target } from "./target.ts";

/** Keeps a request under the 100,000 tokens above which Haiku costs five times as much. */
export const MAX_TOTAL_BYTES = 200_000;
/** A line's number costs about three tokens, which the bytes of a file of short lines do not show. */
const MAX_TOTAL_LINES = 25_000;
/** How far into a file a range can lie. */
const MAX_SCANNED_BYTES = 64_000_000;

export interface Excerpt {
  name: string;
  path: string;
  firstLine: number;
  /** Without their line ends. */
  lines: string[];
  /** In UTF-8, with the line ends. */
  bytes: number;
}

/** How much of the file is worth loading. UTF-16 takes up to twice the bytes that are sent. */
export function bytesToLoad({ range }: Target): number {
  return range ? MAX_SCANNED_BYTES : 2 * MAX_TOTAL_BYTES + 2;
}

function tooLarge(what: string): Failure {
  const limits = `${MAX_TOTAL_BYTES.toLocaleString("en")} bytes, ${
    MAX_TOTAL_LINES.toLocaleString("en")
  } lines`;
  const cure = "Name fewer files or lines (path:START-END)";
  return curable("too-large", `${what} too large for one call (at most ${limits})`, cure);
}

function decode({ name }: Target, bytes: Uint8Array): string {
  if (!looksBinary(bytes)) return decodeText(bytes);
  const wayOn = "Use Read for an image or a PDF, and a shell tool for anything else.";
  throw new Failure("binary", `${detail(name)} is a binary file`, wayOn);
}

/** The offset that lies `count` lines on from `from`; undefined when the text has too few line ends. */
function skipLines(text: string, from: number, count: number): number | undefined {
  let offset = from;
  for (let skipped = 0; skipped < count; skipped++) {
    offset = text.indexOf("\n", offset) + 1;
    if (offset === 0) return undefined;
  }
  return offset;
}

function select({ name, range }: Target, text: string, isWhole: boolean): string {
  const from = skipLines(text, 0, (range?.start ?? 1) - 1) ?? text.length;
  const to = range && skipLines(text, from, range.end - range.start + 1);
  if (to === undefined && !isWhole) {
    if (text.length - from > MAX_TOTAL_BYTES || !range) throw tooLarge(`${detail(name)} is`);
    throw new Failure("too-large", `the range lies too far into ${detail(name)}, which is very large`);
  }
  if (range && from === text.length) {
    throw curable("bad-range", `${detail(name)} ends before line ${range.start}`, "Name an earlier range");
  }
  return text.slice(from, to);
}

export function excerptOf(target: Target, file: FileBytes): Excerpt {
  const text = select(target, decode(target, file.bytes), file.isWhole);
  const bytes = byteLength(text);
  if (bytes > MAX_TOTAL_BYTES) throw tooLarge(`${detail(target.name)} is`);
  const lines = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  return { name: target.name, path: target.path, firstLine: target.range?.start ?? 1, lines, bytes };
}

export function totalBytes(excerpts: Excerpt[]): number {
  return excerpts.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Throws unless the excerpts are worth one request, and fit in it. */
export function checkTotal(excerpts: Excerpt[]): void {
  const subject = excerpts.length === 1 ? "the file is" : "the files are";
  const lineCount = excerpts.reduce((sum, { lines }) => sum + lines.length, 0);
  if (totalBytes(excerpts) > MAX_TOTAL_BYTES || lineCount > MAX_TOTAL_LINES) throw tooLarge(subject);
  if (lineCount === 0) throw new Failure("empty", `${subject} empty`, "There is nothing to Read.");
}
