/** Divides a long stretch of a page that has no heading, landmark or id by its larger elements. */

import { smallest } from "../bisect.ts";
import type { Entry } from "../entry.ts";
import { cutsOf, lengthOf } from "../parts.ts";

export interface PlainElement {
  name: string;
  startLine: number;
  endLine: number;
  parent?: PlainElement;
}

const LONG_LINES = 80;
const MIN_ELEMENT_LINES = 10;
/** These keep the grain in proportion to the page. */
const LONG_SHARE = 1 / 5;
const MIN_ELEMENT_SHARE = 1 / 40;
/** An element that fills this much of its parent divides nothing. */
const WRAPPER_SHARE = 0.9;

/** The entries with those of the `elements` that divide a long stretch. */
export function divided(entries: Entry[], elements: PlainElement[], lines: number): Entry[] {
  const cuts = cutsOf(entries, { startLine: 1, endLine: lines });
  const long = Math.max(LONG_LINES, lines * LONG_SHARE);
  const dividers = elements.filter((element) => {
    const parentLines = element.parent ? lengthOf(element.parent) : lines;
    const next = smallest(1, cuts.length - 1, (index) => (cuts[index] ?? 0) > element.startLine);
    const [from = 0, to = 0] = cuts.subarray(next - 1, next + 1);
    return to > element.endLine && Math.min(to - from, parentLines) >= long &&
      lengthOf(element) >= Math.max(MIN_ELEMENT_LINES, lines * MIN_ELEMENT_SHARE) &&
      lengthOf(element) < parentLines * WRAPPER_SHARE;
  }).map(({ name, startLine, endLine }): Entry => ({ name, kind: "element", startLine, endLine, depth: -1 }));

  const open: Entry[] = [];
  const all = [...entries, ...dividers].sort((a, b) =>
    a.startLine - b.startLine || (a.depth < 0 && b.depth < 0 ? b.endLine - a.endLine : 0)
  );
  for (const entry of all) {
    if (entry.depth < 0) entry.depth = open.findLastIndex(({ endLine }) => endLine >= entry.endLine) + 1;
    open.splice(entry.depth, Infinity, entry);
  }
  return all;
}
