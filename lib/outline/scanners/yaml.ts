/** YAML, by its indentation, so that a template or a broken file still gets its keys. */

import type { Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { KeyTree, scalarType } from "./key_tree.ts";

const KEY = /^(?:&\S+ +)?(?:"([^"]*)" *|'([^']*)' *|([^\s"'#[{|>](?:[^:#]|:(?=\S)|(?<=\S)#)*)):(?:\s+|$)/;
const DASH = /^-(?:\s+|$)/;
const DOCUMENT_MARKER = /^(?:---|\.\.\.)(?:\s|$)/;
/** An anchor, a tag and a comment are not the value. */
const AROUND_VALUE = /^(?:[&!]\S*\s*)+|(?:^|\s)#.*/g;

function typeOf(value: string): string {
  if (value.startsWith("{")) return value.startsWith("{{") ? "" : "object";
  if (value.startsWith("[")) return /^\[\s*\]$/.test(value) ? "array" : "";
  return value.startsWith("*") ? "" : scalarType(value);
}

class Reader {
  readonly tree = new KeyTree();
  /** A dash ranks between the keys at its own column and those further in, since it need not be indented. */
  readonly #open: { rank: number; type: string }[] = [];
  lastLine = 0;
  /** Lines indented further than this are the rest of a value, whatever they look like. */
  #valueIndent = Infinity;

  constructor(readonly hasDocuments: boolean) {}

  #closeFrom(rank: number): void {
    while ((this.#open.at(-1)?.rank ?? -Infinity) >= rank) {
      this.tree.close(this.lastLine, this.#open.pop()?.type);
    }
  }

  #openAt(rank: number, key: string | undefined, line: number): void {
    this.#closeFrom(rank);
    if (this.hasDocuments && rank >= 0 && this.#open.length === 0) this.#openAt(-1, undefined, line);
    this.tree.open(key, line);
    this.#open.push({ rank, type: "" });
  }

  #readValue(text: string, line: number): void {
    const value = text.replace(AROUND_VALUE, "").trim();
    const owner = this.#open.at(-1);
    if (!value || !owner) return;
    owner.type = typeOf(value);
    this.#valueIndent = Math.floor(owner.rank);
    if (value.startsWith("[")) this.tree.addInlineItems(value, line);
  }

  read(text: string, line: number): void {
    let column = text.search(/\S/);
    if (column < 0) return;
    if (DOCUMENT_MARKER.test(text)) {
      this.#valueIndent = Infinity;
      return this.#closeFrom(-1);
    }
    if (column <= this.#valueIndent) {
      if (/^(?:#|%|\{[{%])/.test(text.slice(column))) return;
      this.#valueIndent = Infinity;
      for (let dash; (dash = DASH.exec(text.slice(column))); column += dash[0].length) {
        this.#openAt(column + 0.5, undefined, line);
      }
      const key = KEY.exec(text.slice(column));
      if (key) this.#openAt(column, key[1] ?? key[2] ?? key[3]?.trimEnd(), line);
      this.#readValue(text.slice(column + (key?.[0].length ?? 0)), line);
    }
    this.lastLine = line;
  }

  finish(): Findings {
    this.#closeFrom(-1);
    return this.tree.finish(this.lastLine, this.hasDocuments ? "document" : "item");
  }
}

export function scan(text: Text): Findings {
  const reader = new Reader(/\n---\s/.test(text.head.slice(text.head.search(/^[\w"']/m))));
  for (const { text: line, number } of text.lines()) {
    reader.read(line, number);
    if (reader.tree.isFull) break;
  }
  return reader.finish();
}
