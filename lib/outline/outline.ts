/** Makes the outline of a source: picks its format, and keeps the work within bounds of size and time. */

import { HEAD_BYTES, looksBinary } from "./binary.ts";
import type { Language } from "./code/language.ts";
import { detectFormat } from "./detect.ts";
import { displayable, type Entry, type Findings, MAX_CODE_LENGTH, settle } from "./entry.ts";
import { FORMATS } from "./formats.ts";
import type { Source } from "../system/byte_source.ts";
import { Text } from "./text.ts";

export interface Outline {
  path: string;
  language: string;
  bytes: number;
  lines: number;
  entries: Entry[];
  /** Short facts about the whole file, and about what the outline could not do. */
  notes: string[];
}

/** Even counting the lines of a larger file would take too long. */
export const MAX_BYTES = 2 ** 30;
const PARSE_MILLISECONDS = 1000;
const SCAN_MILLISECONDS = 1400;
/** What a scan does not reach is still counted, which comes out of its time. */
const BYTES_COUNTED_PER_MILLISECOND = 2 ** 20;
const MAX_NOTE_LENGTH = 500;
const PARTS = 20;
const MIN_PART_LINES = 100;

/** Even stretches of lines, where there is nothing to name. */
function parts(name: string, firstLine: number, lastLine: number): Entry[] {
  const count = lastLine - firstLine + 1;
  const size = Math.max(MIN_PART_LINES, Math.ceil(count / PARTS));
  return Array.from({ length: Math.ceil(count / size) }, (_, index) => {
    const startLine = firstLine + index * size;
    const endLine = Math.min(lastLine, startLine + size - 1);
    return { name: `${name} ${index + 1}`, kind: "part", startLine, endLine, depth: 0 };
  });
}

async function scanCode(text: Text, language: Language): Promise<Findings & { text: Text }> {
  if (text.source.size <= MAX_CODE_LENGTH) {
    const code = [...text.chunks()].join("");
    const { parseCode } = await import("./code/parse.ts");
    const entries = await parseCode(code, language, PARSE_MILLISECONDS);
    if (entries) return { entries, text };
  }
  const { scan } = await import("./scanners/declarations.ts");
  const again = new Text(text.source, text.deadline);
  const notes = [
    "Too large or too tangled to parse: entries were found by pattern, and their ends are estimates.",
  ];
  return { ...scan(again), notes, text: again };
}

/** Throws for a binary source, and for one over `MAX_BYTES`. `language` is a key of `FORMATS`. */
export async function outline(source: Source, language?: string): Promise<Outline> {
  const { path, size: bytes } = source;
  if (bytes > MAX_BYTES) {
    throw new Error(`${path} is over 1 GiB, too large to outline. Search it, or split it.`);
  }
  if (looksBinary(source.read(0, HEAD_BYTES))) throw new Error(`${path} is a binary file. Name a text file.`);

  const unread = new Text(
    source,
    performance.now() + SCAN_MILLISECONDS - bytes / BYTES_COUNTED_PER_MILLISECOND,
  );
  language ??= detectFormat(path, unread.head);
  const reader = await FORMATS[language]?.load();
  if (!reader) throw new Error(`there is no language called "${language}"`);
  const { entries, notes = [], text } = typeof reader === "function"
    ? { ...await reader(unread), text: unread }
    : await scanCode(unread, reader);

  const { lines, firstUnreadLine } = text.finish();
  if (firstUnreadLine) {
    notes.push(`Scanned as far as line ${firstUnreadLine}; the rest was only counted.`);
    entries.push(...parts("unscanned part", firstUnreadLine, lines));
  }
  if (entries.length === 0) entries.push(...parts("part", 1, lines));
  if (text.isMinified) {
    notes.unshift("Minified: a line range cannot help, so search it. Positions are line:column.");
  }
  return {
    path,
    language,
    bytes,
    lines,
    entries: settle(entries, lines, text.isMinified),
    notes: notes.map((note) => displayable(note, MAX_NOTE_LENGTH)),
  };
}
