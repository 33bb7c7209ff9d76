/** A long list of named items is data, and a sample of its names would fill any budget to no use. */

import { counted, type Entry } from "./entry.ts";

const MAX_LISTED_ITEMS = 100;
const STRETCHES = 8;

/** For each item that has a name and is in a long list, how many such items the list has. */
function sizesOfLongLists(entries: Entry[]): Map<Entry, number> {
  const ancestors: Entry[] = [];
  const lists = Map.groupBy(entries, (entry) => {
    ancestors[entry.depth] = entry;
    return entry.kind === "item" && !entry.name.startsWith("[")
      ? ancestors[entry.depth - 1] ?? "top"
      : "none";
  });
  lists.delete("none");
  const long = [...lists.values()].filter((items) => items.length > MAX_LISTED_ITEMS);
  return new Map(long.flatMap((items) => items.slice(1).map((item) => [item, items.length])));
}

/** Keeps the first item of each long list, and gathers the others into a few stretches: `bash … curl (40 items)`. */
export function withLongListsSummed(entries: Entry[], lines: number): Entry[] {
  const sizes = sizesOfLongLists(entries);
  const summed: Entry[] = [];
  let stretch: { entry: Entry; first: string; count: number } | undefined;
  for (const entry of entries) {
    if (stretch && entry.depth > stretch.entry.depth) continue;
    const size = entry.endLine - entry.startLine <= lines / STRETCHES ? sizes.get(entry) : undefined;
    if (size && stretch?.entry.depth === entry.depth && stretch.count < size / STRETCHES) {
      stretch.entry.name = `${stretch.first} … ${entry.name} (${counted(++stretch.count, "item")})`;
      stretch.entry.endLine = entry.endLine;
    } else {
      stretch = size ? { entry: { ...entry, detail: "" }, first: entry.name, count: 1 } : undefined;
      summed.push(stretch?.entry ?? entry);
    }
  }
  return summed;
}
