/** Makes the outline of a source: picks its format, and keeps the work within bounds of size and time. */

import { HEAD_BYTES, looksBinary } from "../system/binary.ts";
import type { Source } from "../system/byte_source.ts";
import { allowance } from "./allowance.ts";
import { detectFormat } from "./detect.ts";
import { counted, displayable, type Entry, type Findings, settle } from "./entry.ts";
import { FORMATS } from "./formats.ts";
import { parts, withParts } from "./parts.ts";
import { type LineRange, overlap, Text } from "./text.ts";

export interface Outline {
  path: string;
  language: string;
  bytes: number;
  lines: number;
  /** The lines that were asked for, if not the whole file. */
  range?: LineRange;
  /** Set when most of the file is on lines too long to read by range. */
  minified?: true;
  entries: Entry[];
  /** What the outline could not do, then short facts about the whole file. */
  notes: string[];
}

/** Even counting the lines of a larger file would take too long. */
export const MAX_BYTES = 2 ** 30;
const SCAN_MILLISECONDS = 1400;
/** What a scan does not reach is still counted, which comes out of its time. */
const BYTES_COUNTED_PER_MILLISECOND = 2 ** 20;
const MAX_NOTE_LENGTH = 500;

async function scan(text: Text, language: string): Promise<Findings> {
  const reader = await FORMATS[language]?.load();
  if (!reader) throw new Error(`there is no language called "${language}"`);
  if (typeof reader === "function") return await reader(text);
  return await (await import("./code/scan.ts")).scanCode(text, reader);
}

/** Only Unicode's encodings can be told for certain, and only names outside ASCII depend on it. */
function doubtsAbout({ encoding }: Text, entries: Entry[]): string[] {
  const isUnicode = /^utf/i.test(encoding);
  const doubtful = isUnicode ? /\ufffd/ : /\P{ASCII}/u;
  if (!entries.some(({ name, detail = "" }) => doubtful.test(name + detail))) return [];
  return [
    isUnicode
      ? "Some names have bytes that are not text."
      : `Not UTF-8: names were read as ${encoding}, a guess.`,
  ];
}

/**
 * Throws for a binary source, for one over `MAX_BYTES`, and for a range that starts past its end. `language` is a key
 * of `FORMATS`. With a `range`, the entries are those that reach into it.
 */
export async function outline(source: Source, language?: string, range?: LineRange): Promise<Outline> {
  const { path, size: bytes } = source;
  if (bytes > MAX_BYTES) {
    throw new Error(`${path} is over 1 GiB, too large to outline. Search it, or split it.`);
  }
  if (looksBinary(source.read(0, HEAD_BYTES))) throw new Error(`${path} is a binary file. Name a text file.`);

  const isSpent = allowance(SCAN_MILLISECONDS - bytes / BYTES_COUNTED_PER_MILLISECOND);
  const text = new Text(source, isSpent, range);
  language ??= detectFormat(path, text.content);
  const { entries: found, notes = [] } = await scan(text, language);

  const { lines, firstUnreadLine = lines + 1 } = text.finish();
  if (range && range.startLine > lines) {
    throw new Error(`${path} has only ${counted(lines, "line")}. Name an earlier range.`);
  }
  const shown = { startLine: range?.startLine ?? 1, endLine: Math.min(lines, range?.endLine ?? lines) };
  const named = settle(found, lines, text.isMinified).filter((entry) => overlap(entry, shown));
  const unscanned = parts("unscanned part", Math.max(firstUnreadLine, shown.startLine), shown.endLine);
  const entries = withParts([...named, ...unscanned], shown);
  return {
    path,
    language,
    bytes,
    lines,
    ...range && { range: shown },
    ...text.isMinified && { minified: true },
    entries,
    notes: [
      ...text.isMinified
        ? ["Minified: a line range cannot help, so search it. Positions are line:column."]
        : [],
      ...firstUnreadLine > lines
        ? []
        : [`Scanned as far as line ${firstUnreadLine}; the rest was only counted.`],
      ...doubtsAbout(text, named),
      ...notes,
    ].map((note) => displayable(note, MAX_NOTE_LENGTH)),
  };
}
