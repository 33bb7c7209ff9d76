/**
 * Fits more entries than there is room for lines. Small neighbours share one ranged line, so the map keeps an even
 * grain from the first line of the file to the last, and the room that is left goes to the most telling names.
 */

import { Buffer } from "node:buffer";
import { smallest } from "./bisect.ts";
import type { Entry } from "./entry.ts";

/** One line of the text. */
export interface Row {
  depth: number;
  range: string;
  label: string;
}

/** Neighbouring entries with all that is inside them: indices into the list, the end excluded. */
interface Run {
  start: number;
  end: number;
  lastLine: number;
}

/** These only divide a long stretch, so their ranges matter more than their names. */
const DIVIDING_KIND = /^(?:block|part|comment|imports)$/;
const MAX_FOLDED_NAME_LENGTH = 80;
/** The one detail that survives folding. */
const ARRAY_LENGTH = /^\[\d+\]/;
/** Of the room that the coarsest rows leave, finer ranges may take this much. The rest goes to names. */
const RANGES_SHARE = 0.3;

export function rangeOf({ startLine, column }: Entry, endLine: number): string {
  return `L${startLine}${column ? `:${column}` : ""}${endLine > startLine ? `-${endLine}` : ""}`;
}

export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** Whether the rows take at most `bytes`. It stops as soon as they do not, however many there are. */
export function fits(rows: Iterable<Row>, bytes: number): boolean {
  let used = 0;
  for (const { depth, range, label } of rows) {
    used += depth + range.length + byteLength(label) + " \n".length;
    if (used > bytes) return false;
  }
  return true;
}

class Folding {
  /** For each entry, the index after the last one inside it. */
  readonly #ends: Uint32Array;
  /** For each entry, its place in the queue for being named. */
  readonly #ranks: Uint32Array;

  constructor(readonly entries: Entry[], readonly nameLength: number) {
    this.#ends = new Uint32Array(entries.length).fill(entries.length);
    const open: number[] = [];
    entries.forEach(({ depth }, index) => {
      while (open.length > depth) this.#ends[open.pop() ?? 0] = index;
      open.push(index);
    });
    this.#ranks = this.#rank();
  }

  /** A name that was seen before tells least, and then a division's. After that, outer entries come before inner, long before short. */
  #rank(): Uint32Array {
    const seen = new Set<string>();
    const costs = this.entries.map(({ name, kind, depth, startLine, endLine }) => {
      const isRepeat = seen.size === seen.add(name).size;
      return (isRepeat ? 100 : DIVIDING_KIND.test(kind) ? 50 : 0) + depth + 1 / (2 + endLine - startLine);
    });
    const ranks = new Uint32Array(costs.length);
    // Steps of the golden ratio spread ties evenly over the file.
    const spread = (index: number): number => (index * 0.6180339887) % 1;
    costs.map((_, index) => index)
      .sort((a, b) => (costs[a] ?? 0) - (costs[b] ?? 0) || spread(a) - spread(b))
      .forEach((index, rank) => ranks[index] = rank);
    return ranks;
  }

  /** An entry that weighs more than `grain` has a line to itself. Lighter ones gather until they weigh that much. */
  *#runs(grain: number, foldsTop: boolean): Generator<Run> {
    let run: Run | undefined;
    let runWeight = 0;
    for (let index = 0, entry = this.entries[0]; entry; entry = this.entries[index]) {
      const end = this.#ends[index] ?? 0;
      // Lines alone would weigh nothing in a minified file.
      const weight = entry.endLine - entry.startLine + end - index;
      const joins = entry.depth === this.entries[run?.start ?? -1]?.depth && (foldsTop || entry.depth > 0);
      if (run && !(joins && runWeight + weight <= grain)) {
        yield run;
        run = undefined;
      }
      if (weight > grain) {
        yield { start: index, end: index + 1, lastLine: entry.endLine };
        index++;
      } else {
        runWeight = run ? runWeight + weight : weight;
        run = { start: run?.start ?? index, end, lastLine: entry.endLine };
        index = end;
      }
    }
    if (run) yield run;
  }

  /** `a, B {c, d}, e +4`. A run's first entry is always named, and so is the last of the file's last run. */
  #label({ start, end }: Run, names: number): string {
    const open: number[] = [];
    let label = "";
    let hidden = 0;
    for (let index = start; index < end; index++) {
      const isEdge = index === start || this.#ends[index] === this.entries.length;
      if (!isEdge && (this.#ranks[index] ?? 0) >= names) {
        hidden++;
        continue;
      }
      let separator = index === start ? "" : " {";
      for (let closed = 0; (open.at(-1) ?? Infinity) <= index; closed++, open.pop()) {
        separator = `${"}".repeat(closed)}, `;
      }
      const { name = "", detail = "" } = this.entries[index] ?? {};
      label += separator + clipped(name, this.nameLength) + (ARRAY_LENGTH.exec(detail)?.[0] ?? "");
      open.push(this.#ends[index] ?? 0);
    }
    return label + "}".repeat(open.length - 1) + (hidden ? ` +${hidden}` : "");
  }

  /** The rows at this grain, with the first `names` of the queue named. */
  *rows(grain: number, foldsTop: boolean, names: number): Generator<Row> {
    for (const run of this.#runs(grain, foldsTop)) {
      const first = this.entries[run.start];
      if (first) {
        yield { depth: first.depth, range: rangeOf(first, run.lastLine), label: this.#label(run, names) };
      }
    }
  }
}

/** The rows for these entries in at most `bytes`. There are none only when not even one would fit. */
export function foldedRows(entries: Entry[], bytes: number): Row[] {
  const folding = new Folding(entries, Math.min(MAX_FOLDED_NAME_LENGTH, Math.max(8, Math.floor(bytes / 20))));
  const all = entries.length;
  const coarsest = all +
    entries.reduce((sum, { depth, startLine, endLine }) => sum + (depth ? 0 : endLine - startLine), 0);
  const bare = (grain: number, foldsTop: boolean, room: number): boolean =>
    fits(folding.rows(grain, foldsTop, 0), room);

  // Depth goes first: the outermost entries keep a line each for as long as those fit.
  const foldsTop = !bare(coarsest, false, bytes);
  const least = smallest(0, bytes, (room) => bare(coarsest, foldsTop, room));
  const roomForRanges = least + (bytes - least) * RANGES_SHARE;
  // Each name takes a byte at least, which spares the searches most of a long list.
  const shows = (names: number, grain: number): boolean =>
    names <= bytes && fits(folding.rows(grain, foldsTop, names), bytes);
  const grain = smallest(1, coarsest, (size) => bare(size, foldsTop, roomForRanges) || shows(all, size));
  const hidden = smallest(0, all, (count) => shows(all - count, grain));
  const rows = [...folding.rows(grain, foldsTop, all - hidden)];
  return fits(rows, bytes) ? rows : [];
}
