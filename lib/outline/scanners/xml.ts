/** XML: the tree of elements, with the names of their attributes. Small repeats share one entry. */

import { type Entry, type Findings, MAX_ENTRIES } from "../entry.ts";
import type { Text } from "../text.ts";
import { type MarkupReader, readMarkup } from "./markup.ts";

/** A repeat keeps its own entry when it has this many lines more than there were repeats before it. */
const MIN_REPEAT_LINES = 20;

interface Frame {
  entry: Entry;
  index: number;
  /** The latest child, and how many elements in a row have had its name. */
  run?: { entry: Entry; shared: number; total: number };
}

class Elements implements MarkupReader {
  readonly entries: Entry[] = [];
  readonly #open: Frame[] = [];

  get isFull(): boolean {
    return this.entries.length >= MAX_ENTRIES;
  }

  open(name: string, attributes: Record<string, string>, line: number, column: number): void {
    // A missing quote lets the words of a value pass for attributes, but they have no value of their own.
    const names = Object.keys(attributes).filter((key) => attributes[key] && !key.startsWith("xmlns"));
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
    this.#open.push({ entry, index: this.entries.push(entry) - 1 });
  }

  close(line: number): void {
    const frame = this.#open.pop();
    if (!frame) return;
    const { entry, index } = frame;
    entry.endLine = line;
    const parent = this.#open.at(-1);
    if (!parent) return;
    const run = parent.run?.entry.name === entry.name ? parent.run : undefined;
    if (run && line - entry.startLine < MIN_REPEAT_LINES + run.total++) {
      this.entries.length = index;
      run.entry.endLine = line;
      run.entry.detail = `[${++run.shared}]${run.entry.detail?.replace(/^\[\d+\]/, "")}`;
    } else parent.run = { entry, shared: 1, total: run?.total ?? 1 };
  }
}

export function scan(text: Text): Findings {
  const elements = new Elements();
  readMarkup(text, true, elements);
  return { entries: elements.entries };
}
