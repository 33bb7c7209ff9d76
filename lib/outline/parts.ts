/** Even stretches of lines, for where there is nothing to name. */

import type { Entry } from "./entry.ts";
import type { LineRange } from "./text.ts";

const PARTS = 20;
const MIN_PART_LINES = 100;

export function parts(name: string, firstLine: number, lastLine: number, depth = 0): Entry[] {
  const count = lastLine - firstLine + 1;
  const size = Math.max(MIN_PART_LINES, Math.ceil(count / PARTS));
  return Array.from({ length: Math.ceil(count / size) }, (_, index) => {
    const startLine = firstLine + index * size;
    const endLine = Math.min(lastLine, startLine + size - 1);
    return { name: `${name} ${index + 1}`, kind: "part", startLine, endLine, depth };
  });
}

export function lengthOf({ startLine, endLine }: LineRange): number {
  return endLine - startLine + 1;
}

/** In order, the lines at which a new stretch of `whole` starts because a range starts or has ended, and then its end. */
export function cutsOf(ranges: LineRange[], whole: LineRange): Uint32Array {
  return Uint32Array.from([whole, ...ranges].flatMap(({ startLine, endLine }) => [startLine, endLine + 1]))
    .filter((line) => whole.startLine <= line && line <= whole.endLine + 1)
    .sort();
}

/** The most lines in a row, of those in `whole`, among which no entry starts or ends. */
export function longestStretch(entries: Entry[], whole: LineRange): LineRange {
  const cuts = cutsOf(entries, whole);
  let longest = { startLine: 1, endLine: 0 };
  for (const [index, startLine] of cuts.entries()) {
    const endLine = (cuts[index + 1] ?? 0) - 1;
    if (endLine - startLine > longest.endLine - longest.startLine) longest = { startLine, endLine };
  }
  return longest;
}

/** Cuts a stretch of over half the lines that no syntax divides, such as one string or one comment. */
export function withParts(entries: Entry[], whole: LineRange): Entry[] {
  if (entries.length === 0) return parts("part", whole.startLine, whole.endLine);
  const { startLine, endLine } = longestStretch(entries, whole);
  const count = endLine - startLine + 1;
  if (count <= Math.max(MIN_PART_LINES, (whole.endLine - whole.startLine + 1) / 2)) return entries;
  const around = entries.findLast((each) => each.startLine <= startLine && endLine <= each.endLine);
  // Any of a table's rows is as good as another.
  if (around?.kind === "rows") return entries;
  const index = entries.findLastIndex((each) => each.startLine <= startLine) + 1;
  return entries.toSpliced(index, 0, ...parts("part", startLine, endLine, (around?.depth ?? -1) + 1));
}
