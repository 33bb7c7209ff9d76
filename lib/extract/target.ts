/** One entry of `paths`: a file, and perhaps a range of its lines. */

import { curable, detail } from "./failure.ts";

/** Anchored at the end, so a drive's colon is never taken for it. The `L` is as the outline prints it. */
const RANGE = /(?<=.):L?(\d+)-L?(\d+)$/s;

export interface LineRange {
  start: number;
  end: number;
}

export interface Target {
  /** As the caller wrote it, without the range. */
  name: string;
  /** Absolute, with `..` resolved lexically and links left as they are. */
  path: string;
  range?: LineRange;
}

export function withoutRange(entry: string): string {
  return entry.replace(RANGE, "");
}

export function parseTarget(entry: string, resolve: (path: string) => string): Target {
  const name = withoutRange(entry);
  const target = { name, path: resolve(name) };
  const [, start, end] = RANGE.exec(entry) ?? [];
  if (start === undefined) return target;
  // Read takes offset 0 for the first line too.
  const range = { start: Math.max(1, Number(start)), end: Number(end) };
  if (range.start <= range.end) return { ...target, range };
  throw curable("bad-range", `the range of ${detail(entry)} is empty`, "Write it as :FIRST-LAST");
}
