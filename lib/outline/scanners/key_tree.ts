/**
 * Builds the tree of keys for JSON, YAML and TOML. An array gets its length and the shape of its items. Items that have
 * no name and add nothing to that shape share one entry, so a million records take no more room than ten.
 */

import { counted, type Entry, type Findings, MAX_DEPTH, MAX_ENTRIES } from "../entry.ts";
import { overlap, type Text } from "../text.ts";
import {
  fieldOf,
  type Identity,
  keepNamedItems,
  labelOf,
  LONG_ITEM_LINES,
  MAX_NAMED_ITEMS,
} from "./identity.ts";

/** An object whose keys are data would otherwise have an endless shape. */
const MAX_SHAPE_KEYS = 60;
/** An item with no name keeps its keys when it has this many lines more than its index, so that long arrays thin out. */
const MIN_ITEM_LINES = 10;
/** Items that are alike are still cut into a few ranges, which show where an index lies. */
const GROUPS = 3;
const MIN_GROUP_LINES = 200;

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
  identity?: Identity;
}

function shapeOf({ types, keys }: Items): string {
  return [...types].map((type) => type === "object" && keys.size > 0 ? `{${[...keys].join(", ")}}` : type)
    .join(" | ");
}

export class KeyTree {
  readonly #entries: Entry[] = [];
  readonly #open: Frame[] = [];
  readonly #root: Pick<Frame, "hasKeys" | "items"> = { hasKeys: false };
  /** How many levels are open below the deepest one that is kept. */
  #overflow = 0;

  /**
   * Unless it `opensOneLiners`, what is inside a value that fits on its line is not listed. Where carriage returns
   * alone end the lines, every value is on one.
   */
  constructor(readonly text: Text, readonly opensOneLiners = text.content.includes("\r")) {}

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
      if (shape && !shape.has(key)) {
        parent.hasNewKey ||= shape.size < MAX_SHAPE_KEYS;
        shape.add(shape.size < MAX_SHAPE_KEYS ? key : "…");
      }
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

  /** Offers the text of the open value, which is kept if it names an item. Kubernetes has the name in `metadata`. */
  offer(value: () => string): void {
    const field = this.#overflow === 0 && fieldOf(this.#open.at(-1)?.entry.name ?? "");
    if (!field) return;
    const item = this.#open.at(this.#open.at(-2)?.entry.name === "metadata" && field === "name" ? -3 : -2);
    if (item?.isItem) (item.identity ??= {})[field] ??= value();
  }

  /** Ends the innermost value. Its `type` is used unless it turned out to hold keys or items. */
  close(line: number, type = ""): void {
    if (this.#overflow > 0) return void this.#overflow--;
    const frame = this.#open.pop();
    if (!frame) return;
    const { entry, index, items, hasKeys } = frame;
    entry.endLine = line;
    if (items) entry.detail = `[${items.count}]${shapeOf(items) && ` of ${shapeOf(items)}`}`;
    else if (!hasKeys && type) entry.detail = type === "array" ? "[0]" : `: ${type}`;
    if (!this.opensOneLiners && line === entry.startLine) {
      this.#entries.length = index + 1;
      if (hasKeys && !frame.isItem) entry.detail = ": object";
    }
    if (frame.isItem) this.#closeItem(frame, items ? "array" : hasKeys ? "object" : type);
  }

  #closeItem({ entry, index, hasKeys, hasNewKey, identity }: Frame, type: string): void {
    const items = (this.#open.at(-1) ?? this.#root).items;
    if (!items) return;
    const position = items.count++;
    if (type) items.types.add(type);
    const { focus, lineFeeds } = this.text;
    const isInFocus = hasKeys && focus !== undefined && overlap(entry, focus);
    const label = position < MAX_NAMED_ITEMS || isInFocus ? labelOf(identity) : "";
    entry.name = label || `[${position}]`;
    const hasContent = this.#entries.length > index + 1;
    const isLong = entry.endLine - entry.startLine >= (label ? LONG_ITEM_LINES : MIN_ITEM_LINES + position);
    const keepsContent = isInFocus || (hasContent && (isLong || (hasNewKey && (!label || position === 0))));
    if (keepsContent || label) {
      if (!keepsContent) keepNamedItems(this.#entries, index + 1);
      items.group = undefined;
      return;
    }
    this.#entries.length = index;
    const maxLines = Math.max(MIN_GROUP_LINES, lineFeeds / GROUPS);
    if (items.group && entry.endLine - items.group.entry.startLine < maxLines) {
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
  finish(line: number, damage: string[], itemNoun = "item"): Findings {
    this.#overflow = 0;
    while (this.#open.length > 0) this.close(line);
    const { items } = this.#root;
    return {
      entries: this.#entries,
      notes: [...damage, ...items ? [`${counted(items.count, itemNoun)} of ${shapeOf(items)}`] : []],
    };
  }
}

/** The type of a bare value, told by how it is written. */
export function scalarType(value: string): string {
  if (/^[-+]?\.?\d[\d_.]*(?:e[-+]?\d+)?$/i.test(value)) return "number";
  if (/^(?:true|false)$/i.test(value)) return "boolean";
  return /^(?:null|~|)$/i.test(value) ? "null" : "string";
}
