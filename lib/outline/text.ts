/**
 * A source's text, decoded piece by piece so that memory does not grow with the file. Lines are numbered as
 * Claude Code's Read numbers them: only a line feed ends one.
 */

import { HEAD_BYTES, utf16Encoding } from "./binary.ts";
import type { Source } from "../system/byte_source.ts";

const CHUNK_BYTES = 256 * 1024;
/** Whatever names a line comes early in it, and a short line bounds the cost of every pattern. */
const MAX_LINE_LENGTH = 1000;
/** A file that is mostly lines longer than this is minified. Unwrapped prose stays well below. */
const LONG_LINE_LENGTH = 5000;
/** A name keeps the chunk that it was cut from in memory, so this bounds a scan's memory. */
const MAX_SCANNED_BYTES = 64 * 2 ** 20;
const LINE_FEED = 10;

export interface Line {
  /** Without its ending, and cut short if it is very long. */
  text: string;
  number: number;
}

/** UTF-8, unless more of the bytes outside ASCII are invalid than valid: then it is Latin-1. */
function decodeBytes(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  if (!text.includes("\ufffd")) return text;
  const invalid = text.length - text.replaceAll("\ufffd", "").length;
  const outsideAscii = text.replace(/[ -~\s]+/g, "").length;
  return 2 * invalid > outsideAscii ? new TextDecoder("windows-1252").decode(bytes) : text;
}

/** How many of the bytes can be decoded without cutting a UTF-8 character in two. */
function wholeCharacters(bytes: Uint8Array): number {
  for (let back = 1; back <= 3; back++) {
    if ((bytes[bytes.length - back] ?? 0) >= 0xc0) return bytes.length - back;
  }
  return bytes.length;
}

/** Counts line feeds four bytes at a time, which takes under a second for the largest file. */
function countLineFeeds(bytes: Uint8Array, encoding: string | undefined): number {
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  const pattern = encoding ? (encoding === "utf-16le" ? 0x000a000a : 0x0a000a00) : 0x0a0a0a0a;
  const low = encoding ? 0x7fff7fff : 0x7f7f7f7f;
  const ones = encoding ? 0x00010001 : 0x01010101;
  const shift = encoding ? 15 : 7;
  let count = 0;
  for (let index = 0; index < words.length; index++) {
    const difference = (words[index] ?? 0) ^ pattern;
    const matches = ~((((difference & low) + low) | 0) | difference | low);
    // The multiplication sums the one-bit marks of the word's lanes into its top lane.
    count += Math.imul(matches >>> shift, ones) >>> (31 - shift);
  }
  return count;
}

/** One pass over a source. It ends early at `deadline` (a `performance.now()` time), or when its reader does. */
export class Text {
  /** The first few thousand characters, with a line feed for every kind of line ending. */
  readonly head: string;
  readonly #utf16: TextDecoder | undefined;
  #offset = 0;
  #lineFeeds = 0;
  #lastLineLength = 0;
  #longLinesLength = 0;
  #length = 0;
  #isAbandoned = false;
  #lastLineRead: number | undefined;

  constructor(readonly source: Source, readonly deadline: number) {
    const head = source.read(0, HEAD_BYTES);
    const encoding = utf16Encoding(head);
    this.#utf16 = encoding && new TextDecoder(encoding);
    this.head = (encoding ? new TextDecoder(encoding).decode(head) : decodeBytes(head)).replace(
      /\r\n?/g,
      "\n",
    );
  }

  /** The text in pieces, without a byte-order mark and with CRLF as LF. */
  *chunks(): Generator<string> {
    let heldBack = "";
    while (this.#offset < Math.min(this.source.size, MAX_SCANNED_BYTES) && !this.#isAbandoned) {
      // The first chunk is always read, so that a busy machine still outlines a small file.
      if (this.#offset > 0 && performance.now() > this.deadline) return;
      const decoded = heldBack + this.#decodeNext();
      heldBack = decoded.endsWith("\r") && this.#offset < this.source.size ? "\r" : "";
      const chunk = decoded.slice(0, decoded.length - heldBack.length).replaceAll("\r\n", "\n");
      this.#measure(chunk);
      yield chunk;
    }
  }

  /** A lone carriage return also ends a `Line`, but the next one has the same number. */
  *lines(maxLength = MAX_LINE_LENGTH): Generator<Line> {
    let number = 1;
    let pending = "";
    for (const chunk of this.chunks()) {
      const endings = /[\n\r]/g;
      let start = 0;
      while (endings.test(chunk)) {
        const end = endings.lastIndex - 1;
        this.#lastLineRead = number;
        yield {
          text: pending + chunk.slice(start, Math.min(end, start + maxLength - pending.length)),
          number,
        };
        if (chunk.charCodeAt(end) === LINE_FEED) number++;
        pending = "";
        start = end + 1;
      }
      pending += chunk.slice(start, start + maxLength - pending.length);
    }
    if (pending && this.#offset >= this.source.size) yield { text: pending, number };
    this.#lastLineRead = undefined;
  }

  /** Each line with the text of the one after it. */
  *linesWithNext(): Generator<[Line, string]> {
    let previous: Line | undefined;
    for (const line of this.lines()) {
      if (previous) yield [previous, line.text];
      previous = line;
    }
    if (previous) yield [previous, ""];
  }

  /** For a reader of `chunks` that stops in the middle of one. */
  abandonAfter(line: number): void {
    this.#lastLineRead = line;
    this.#isAbandoned = true;
  }

  /** Whether most of what has been read is on lines too long to read by range. */
  get isMinified(): boolean {
    const unfinished = this.#lastLineLength > LONG_LINE_LENGTH ? this.#lastLineLength : 0;
    return 2 * (this.#longLinesLength + unfinished) > this.#length;
  }

  /** Counts the lines of the whole file, and says from which one on it was left unread. */
  finish(): { lines: number; firstUnreadLine?: number } {
    const isRead = this.#offset >= this.source.size && this.#lastLineRead === undefined;
    const firstUnreadLine = (this.#lastLineRead ?? this.#lineFeeds) + 1;
    let lineFeeds = this.#lineFeeds;
    let hasOpenLine = this.#lastLineLength > 0;
    for (let offset = this.#offset; offset < this.source.size; offset += CHUNK_BYTES) {
      const bytes = this.#read(offset);
      lineFeeds += countLineFeeds(bytes, this.#utf16?.encoding);
      hasOpenLine = bytes.at(this.#utf16?.encoding === "utf-16le" ? -2 : -1) !== LINE_FEED;
    }
    const lines = lineFeeds + Number(hasOpenLine);
    return isRead || firstUnreadLine > lines ? { lines } : { lines, firstUnreadLine };
  }

  #read(offset: number): Uint8Array {
    return this.source.read(offset, Math.min(CHUNK_BYTES, this.source.size - offset));
  }

  #decodeNext(): string {
    const bytes = this.#read(this.#offset);
    // A short read is the end, also of a file that has shrunk since it was opened.
    const isLast = bytes.length < CHUNK_BYTES;
    const length = isLast || this.#utf16 ? bytes.length : wholeCharacters(bytes);
    this.#offset = isLast ? this.source.size : this.#offset + length;
    return this.#utf16?.decode(bytes, { stream: true }) ?? decodeBytes(bytes.subarray(0, length));
  }

  #measure(chunk: string): void {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      const length = this.#lastLineLength + end - start;
      if (length > LONG_LINE_LENGTH) this.#longLinesLength += length;
      this.#lastLineLength = 0;
      this.#lineFeeds++;
      start = end + 1;
    }
    this.#lastLineLength += chunk.length - start;
    this.#length += chunk.length;
  }
}
