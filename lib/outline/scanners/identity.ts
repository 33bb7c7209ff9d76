/** What tells an item of a list from its neighbours. These are the only values that an outline shows. */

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
  return [kind, name || id].filter(Boolean).join(" ");
}
