/** The outline as text, within a budget. Signatures go first, then depth, then runs of entries are folded. */

import { smallest } from "./bisect.ts";
import { counted, displayable, type Entry, KINDS_WITH_SIGNATURE } from "./entry.ts";
import { byteLength, clipped, fits, foldedRows, rangeOf, type Row } from "./fold.ts";
import { withLongListsSummed } from "./long_lists.ts";
import type { Outline } from "./outline.ts";

export interface RenderOptions {
  /** The most bytes that the text may take, colour aside. `Infinity` lifts the limit. */
  budget?: number;
  colour?: boolean;
}

/** Room for the header and for one line that spans the file. */
export const MIN_BUDGET = 200;

/** Kinds that a name alone does not give away. */
const SHOWN_KINDS = new Set(
  "class interface struct union enum trait impl extension object type module namespace macro test table view index trigger sequence package"
    .split(" "),
);
/** A signature cut shorter than this says nothing. */
const MIN_DETAIL_LENGTH = 16;
const MAX_DETAIL_LENGTH = 160;
/** Signatures are a quarter of an outline, and every later request carries them. By default only a small one has them. */
const MAX_BYTES_WITH_SIGNATURES = 1200;
const OVERLOAD_DETAIL_LENGTH = 35;
const MIN_NOTE_BYTES = 25;

/** 15% of the file, but at least 1,500 bytes and at most 6,000. */
export function defaultBudget(bytes: number): number {
  return Math.floor(Math.min(6000, Math.max(1500, bytes * 0.15)));
}

function sizeOf(bytes: number): string {
  if (bytes < 1000) return counted(bytes, "byte");
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** The end of a path says the most. */
function shortPath(path: string, bytes: number): string {
  const characters = [...displayable(path, path.length + 1)];
  const cut = smallest(
    0,
    characters.length,
    (count) => byteLength(characters.slice(count).join("")) <= bytes,
  );
  return (cut ? "…" : "") + characters.slice(cut).join("");
}

/** The title and the notes, which together leave the entries most of the budget. A note is cut short to fit. */
function header({ path, language, lines, bytes, range, notes }: Outline, budget: number): string[] {
  const name = shortPath(path, Math.max(24, budget / 20)) +
    (range ? `:${range.startLine}-${range.endLine}` : "");
  const shown = [`${name}: ${language}, ${counted(lines, "line")}, ${sizeOf(bytes)}`];
  for (const note of notes) {
    const room = budget * 0.4 - byteLength(shown.join());
    const excess = smallest(0, note.length, (cut) => byteLength(clipped(note, note.length - cut)) <= room);
    if (excess === 0 || room >= MIN_NOTE_BYTES) shown.push(clipped(note, note.length - excess));
  }
  return shown;
}

function* plainRows(entries: Entry[], detailLength: number): Generator<Row> {
  for (const entry of entries) {
    const { name, kind, depth, detail = "" } = entry;
    const isShown = detail.length <= detailLength || detailLength >= MIN_DETAIL_LENGTH;
    const suffix = isShown && detail
      ? (/^[(<[:]/.test(detail) ? "" : " ") + clipped(detail, detailLength)
      : "";
    const prefix = detailLength > 0 && SHOWN_KINDS.has(kind) ? `${kind} ` : "";
    yield { depth, range: rangeOf(entry, entry.endLine), label: prefix + name + suffix };
  }
}

/** A signature stays where it tells neighbours of one name apart, and so does the route before one. */
function withoutSignatures(entries: Entry[]): Entry[] {
  return entries.map((entry, index) => {
    const { name, kind, detail } = entry;
    if (!detail || !KINDS_WITH_SIGNATURE.has(kind)) return entry;
    const isOverload = [entries[index - 1], entries[index + 1]].some((other) =>
      other?.name === name && other.depth === entry.depth
    );
    return {
      ...entry,
      detail: isOverload ? clipped(detail, OVERLOAD_DETAIL_LENGTH) : /^@\w+ \S+/.exec(detail)?.[0],
    };
  });
}

function rowsWithin(entries: Entry[], bytes: number): Row[] {
  if (bytes === Infinity) return [...plainRows(entries, Infinity)];
  const showsAll = (length: number): boolean => fits(plainRows(entries, length), bytes);
  const length = [MAX_DETAIL_LENGTH, 100, 70, 50, 35, 25, MIN_DETAIL_LENGTH, 1, 0].find(showsAll);
  return length === undefined ? foldedRows(entries, bytes) : [...plainRows(entries, length)];
}

/** The text ends with a newline, which the budget counts. A budget under `MIN_BUDGET` is raised to that. */
export function renderOutline(outline: Outline, options: RenderOptions = {}): string {
  const budget = Math.max(MIN_BUDGET, options.budget ?? defaultBudget(outline.bytes));
  const paint = (code: number, text: string): string => options.colour ? `\x1b[${code}m${text}\x1b[0m` : text;
  const [title = "", ...notes] = header(outline, budget);
  const room = budget - byteLength([title, ...notes, ""].join("\n"));
  const hasSignatures = options.budget || outline.range ||
    fits(plainRows(outline.entries, MAX_DETAIL_LENGTH), MAX_BYTES_WITH_SIGNATURES);
  const entries = hasSignatures ? outline.entries : withoutSignatures(outline.entries);
  const isWhole = outline.range !== undefined || fits(plainRows(entries, 0), room);
  const rows = rowsWithin(isWhole ? entries : withLongListsSummed(entries, outline.lines), room);
  const lines = rows.map(({ depth, range, label }) => `${" ".repeat(depth)}${paint(36, range)} ${label}`);
  return [paint(1, title), ...notes, ...lines, ""].join("\n");
}
