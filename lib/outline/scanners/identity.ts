/** What tells an item of a list from its neighbours. These are the only values that an outline shows. */

import type { Entry } from "../entry.ts";

/** A named item that is shorter than this lists only the named items inside it. */
export const LONG_ITEM_LINES = 80;
/** In a longer list the later items are summed up, since such a list is data. */
export const MAX_NAMED_ITEMS = 1000;

const FIELDS = new Map<string, "name" | "id" | "kind">([
  ["name", "name"],
  ["id", "id"],
  ["artifactid", "id"],
  ["kind", "kind"],
]);

export type Identity = Partial<Record<"name" | "id" | "kind", string>>;

/** The field that a key or an attribute stands for, in any letter case and namespace. */
export function fieldOf(key: string): keyof Identity | undefined {
  return FIELDS.get(key.slice(key.lastIndexOf(":") + 1).toLowerCase());
}

/** `Deployment web`, or empty for an item that has none of the fields. */
export function labelOf({ name, id, kind }: Identity = {}): string {
  return [kind, name || id?.replace(/^\d+$/, "id $&")].filter(Boolean).join(" ");
}

/** Of the entries from index `from` on, leaves the named items and the entries that lead to them. */
export function keepNamedItems(entries: Entry[], from: number): void {
  let depth = 0;
  const kept = entries.splice(from).reverse().filter((entry) => {
    const isKept = entry.depth < depth || (entry.kind === "item" && !entry.name.startsWith("["));
    if (isKept) depth = entry.depth;
    return isKept;
  });
  for (const entry of kept.reverse()) entries.push(entry);
}
