/**
 * Builds the tree of keys for JSON, YAML and TOML. An array gets its length and the shape of its items, and items
 * that add nothing to that shape share one entry, so a million records take no more room than ten.
 */

import { counted, type Entry, type Findings, MAX_DEPTH, MAX_ENTRIES } from "../entry.ts";

/** An object whose keys are data would otherwise have an endless shape. */
const MAX_SHAPE_KEYS = 60;
/** An item keeps its own entry when it has this many lines more than its index, so that long arrays thin out. */
const MIN_ITEM_LINES = 10;

interface Items {
  count: number;
  types: Set<string>;
  keys: Set<string>;
  /** The entry that the latest items share, and the index of the first of them. */
  group?: { entry: Entry; first: number };
}

interface Frame {
  entry: Entry;
  /** The entry's index in the list. */
  index: number;
  isItem: boolean;
  hasKeys: boolean;
  hasNewKey: boolean;
  items?: Items;
}

function shapeOf({ types, keys }: Items): string {
  return [...types].map((type) => type === "object" && keys.size > 0 ? `{${[...keys].join(", ")}}` : type)
    .join(" | ");
}

/** The types of the items of a bracketed list that opens and closes on one line. */
function inlineItems(value: string): string[] {
  let rest = /^\[(.*)\]$/.exec(value)?.[1]?.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, "string") ?? "";
  for (let pass = 0; pass < 4; pass++) {
    rest = rest.replace(/\[[^[\]{}]*\]|\{[^[\]{}]*\}/g, (inner) => inner[0] === "[" ? "<array" : "<object");
  }
  return rest.split(",").map((item) => item.trim()).filter(Boolean)
    .map((item) => item.startsWith("<") ? item.slice(1) : scalarType(item));
}

export class KeyTree {
  readonly #entries: Entry[] = [];
  readonly #open: Frame[] = [];
  readonly #root: Pick<Frame, "hasKeys" | "items"> = { hasKeys: false };
  /** How many levels are open below the deepest one that is kept. */
  #overflow = 0;

  get isFull(): boolean {
    return this.#entries.length >= MAX_ENTRIES;
  }

  /** Starts the value of a key or, without one, the next item of an array. */
  open(key: string | undefined, line: number, column?: number): void {
    const depth = this.#open.length;
    if (depth > MAX_DEPTH) return void this.#overflow++;
    const parent = this.#open[depth - 1];
    if (key !== undefined) {
      (parent ?? this.#root).hasKeys = true;
      const shape = parent?.isItem && (this.#open[depth - 2] ?? this.#root).items?.keys;
      if (shape && shape.size < MAX_SHAPE_KEYS && shape.size < shape.add(key).size) parent.hasNewKey = true;
    } else (parent ?? this.#root).items ??= { count: 0, types: new Set(), keys: new Set() };
    const isItem = key === undefined;
    const entry = {
      name: key ?? "",
      kind: isItem ? "item" : "key",
      startLine: line,
      endLine: line,
      depth,
      detail: "",
      column,
    };
    this.#open.push({
      entry,
      index: this.#entries.push(entry) - 1,
      isItem,
      hasKeys: false,
      hasNewKey: false,
    });
  }

  /** Ends the innermost value. Its `type` is used unless it turned out to hold keys or items. */
  close(line: number, type = ""): void {
    if (this.#overflow > 0) return void this.#overflow--;
    const frame = this.#open.pop();
    if (!frame) return;
    const { entry, items, hasKeys } = frame;
    entry.endLine = line;
    if (items) entry.detail = `[${items.count}]${shapeOf(items) && ` of ${shapeOf(items)}`}`;
    else if (!hasKeys && type) entry.detail = type === "array" ? "[0]" : `: ${type}`;
    if (frame.isItem) this.#closeItem(frame, items ? "array" : hasKeys ? "object" : type);
  }

  /** Gives the open value the items of `[a, b]`. */
  addInlineItems(list: string, line: number): void {
    for (const type of inlineItems(list)) {
      this.open(undefined, line);
      this.close(line, type);
    }
  }

  #closeItem({ entry, index, hasNewKey }: Frame, type: string): void {
    const items = (this.#open.at(-1) ?? this.#root).items;
    if (!items) return;
    const position = items.count++;
    if (type) items.types.add(type);
    entry.name = `[${position}]`;
    const hasContent = this.#entries.length > index + 1;
    if (hasNewKey || (hasContent && entry.endLine - entry.startLine >= MIN_ITEM_LINES + position)) {
      items.group = undefined;
      return;
    }
    this.#entries.length = index;
    if (items.group) {
      items.group.entry.name = `[${items.group.first}-${position}]`;
      items.group.entry.endLine = entry.endLine;
    } else if (entry.depth === 0 || this.#entries.at(-1) !== this.#open.at(-1)?.entry) {
      // With no other item to set them apart from, the array's own entry says it all.
      items.group = { entry, first: position };
      entry.detail = "";
      this.#entries.push(entry);
    }
  }

  /** Closes what is still open. `itemNoun` is what the items at the top are called. */
  finish(line: number, itemNoun = "item"): Findings {
    this.#overflow = 0;
    while (this.#open.length > 0) this.close(line);
    const { items } = this.#root;
    return {
      entries: this.#entries,
      notes: items ? [`${counted(items.count, itemNoun)} of ${shapeOf(items)}`] : [],
    };
  }
}

/** The type of a bare value, told by how it is written. */
export function scalarType(value: string): string {
  if (/^[-+]?\.?\d[\d_.]*(?:e[-+]?\d+)?$/i.test(value)) return "number";
  if (/^(?:true|false)$/i.test(value)) return "boolean";
  return /^(?:null|~|)$/i.test(value) ? "null" : "string";
}
