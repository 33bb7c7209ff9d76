/** XML: the tree of elements, with the names of their attributes. Repeats are named, or else share one entry. */

import { type Entry, type Findings, MAX_ENTRIES } from "../entry.ts";
import { type LineRange, overlap, type Text } from "../text.ts";
import { fieldOf, type Identity, labelOf, MAX_NAMED_ITEMS } from "./identity.ts";
import { type MarkupReader, readMarkup } from "./markup.ts";

/** A repeat keeps what is inside it when it has this many lines more than there were repeats before it. */
const MIN_REPEAT_LINES = 20;

/** The children of one element that have the same tag. */
interface Siblings {
  count: number;
  first: Entry;
  /** The first is an item of a list, and so is named, only once a second has come. */
  firstName: string;
}

interface Frame {
  entry: Entry;
  index: number;
  identity: Identity;
  /** Its text, kept only if that may identify its parent. */
  text?: string;
  children?: Map<string, Siblings>;
  /** The latest child if it has no name, and how many elements share its entry. */
  run?: { entry: Entry; shared: number };
}

class Elements implements MarkupReader {
  readonly entries: Entry[] = [];
  readonly #open: Frame[] = [];

  constructor(readonly focus: LineRange | undefined) {}

  get isFull(): boolean {
    return this.entries.length >= MAX_ENTRIES;
  }

  open(name: string, attributes: Record<string, string>, line: number, column: number): void {
    // A missing quote lets the words of a value pass for attributes, but they have no value of their own.
    const names = Object.keys(attributes).filter((key) => attributes[key] && !key.startsWith("xmlns"));
    const identity: Identity = {};
    for (const key of names) {
      const field = fieldOf(key);
      // It also lets a value run on into the markup.
      if (field && !/[<=\n]/.test(attributes[key] ?? "")) identity[field] ??= attributes[key];
    }
    const detail = names.length > 0 ? `(${names.join(", ")})` : "";
    const entry = {
      name,
      kind: "element",
      startLine: line,
      endLine: line,
      depth: this.#open.length,
      detail,
      column,
    };
    this.#open.push({ entry, index: this.entries.push(entry) - 1, identity, text: fieldOf(name) && "" });
  }

  text(text: string): void {
    const frame = this.#open.at(-1);
    if (frame?.text !== undefined) frame.text += text;
  }

  close(line: number): void {
    const frame = this.#open.pop();
    const parent = this.#open.at(-1);
    if (!frame) return;
    frame.entry.endLine = line;
    if (!parent) return;
    const field = fieldOf(frame.entry.name);
    if (field && frame.text?.trim()) parent.identity[field] ??= frame.text.trim();
    this.#place(frame, parent);
  }

  #place({ entry, index, identity }: Frame, parent: Frame): void {
    const tag = entry.name;
    const siblings = (parent.children ??= new Map()).get(tag);
    const repeats = siblings ? siblings.count++ : 0;
    const isInFocus = this.focus !== undefined && overlap(entry, this.focus);
    const label = repeats < MAX_NAMED_ITEMS || isInFocus ? labelOf(identity) : "";
    const name = label ? `${tag} ${label}` : tag;
    const run = parent.run?.entry.name === tag ? parent.run : undefined;
    parent.run = label ? undefined : { entry, shared: 1 };
    if (!siblings) return void parent.children.set(tag, { count: 1, first: entry, firstName: name });

    siblings.first.name = siblings.firstName;
    entry.name = name;
    if (label) entry.detail = "";
    if (isInFocus || entry.endLine - entry.startLine >= MIN_REPEAT_LINES + repeats) return;
    if (label) this.entries.length = index + 1;
    else if (run) {
      this.entries.length = index;
      run.entry.endLine = entry.endLine;
      run.entry.detail = `[${++run.shared}]${run.entry.detail?.replace(/^\[\d+\]/, "")}`;
      parent.run = run;
    }
  }
}

export function scan(text: Text): Findings {
  const elements = new Elements(text.focus);
  const notes = readMarkup(text, true, elements);
  return { entries: elements.entries, notes };
}
