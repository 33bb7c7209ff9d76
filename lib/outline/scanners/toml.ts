/**
 * TOML: tables, arrays of tables, and keys. The libraries that give lines are too slow on a large file, and all of them
 * throw on damage.
 */

import type { Findings } from "../entry.ts";
import type { Line, Text } from "../text.ts";
import { Brackets } from "./brackets.ts";
import { Damage } from "./damage.ts";
import { InlineValue } from "./inline_value.ts";
import { KeyTree, scalarType } from "./key_tree.ts";

const KEY_PART = String.raw`(?:[\w\xaa-\uffff-]+|"(?:[^"\\]|\\.)*"|'[^']*')`;
const DOTTED_KEY = String.raw`${KEY_PART}(?:[ \t]*\.[ \t]*${KEY_PART})*`;
const TABLE = new RegExp(String.raw`^\s*\[(\[)?\s*(${DOTTED_KEY})\s*\]\]?\s*(?:#.*)?$`);
const ASSIGNMENT = new RegExp(String.raw`^\s*(${DOTTED_KEY})\s*=\s*`);
const TOKEN = /(#)|("""|'''|["'])|([[\]{},=])|[^\s[\]{},=#"'][^[\]{},=#"']*/g;
/** A bracket that was never closed ends at the next table or key at the margin. */
const FRESH_START = /^[\w-]+ *= |^\[\[?[a-z][\w.-]*\]\]?$/;

class Reader {
  readonly tree: KeyTree;
  readonly #damage = new Damage();
  readonly #value: InlineValue;
  /** An array of tables has two levels of the tree open: its own, and its latest item's. */
  readonly #tables: { name: string; isArray: boolean }[] = [];
  /** The type of the value that is open. */
  #type: string | undefined;
  #valueLine = 0;
  #lastLine = 0;

  constructor(readonly text: Text) {
    this.tree = new KeyTree(text);
    this.#value = new InlineValue(new Brackets(this.tree, this.#damage), TOKEN);
  }

  #startTable(name: string, isArray: boolean, line: number): void {
    for (let last; (last = this.#tables.at(-1)) && !(last.isArray && name.startsWith(`${last.name}.`));) {
      this.tree.close(this.#lastLine);
      if (isArray && last.isArray && last.name === name) return this.tree.open(undefined, line);
      if (last.isArray) this.tree.close(this.#lastLine);
      this.#tables.pop();
    }
    this.#tables.push({ name, isArray });
    this.tree.open(name, line);
    if (isArray) this.tree.open(undefined, line);
  }

  #startValue(key: string, value: string, line: number): void {
    this.tree.open(key.replace(/^"([^"]*)"$/, "$1"), line);
    const [, double, single, bare] = /^"([^"]*)|^'([^']*)|^([^\s#]*)/.exec(value) ?? [];
    this.#valueLine = line;
    const isBracketed = /^[[{]/.test(value);
    this.#type = isBracketed ? value.startsWith("[") ? "array" : "object" : scalarType(bare ?? '"');
    if (!isBracketed) this.tree.offer(() => double ?? single ?? bare ?? "");
  }

  #endValue(): void {
    if (this.#type === undefined) return;
    if (this.#value.isOpen) this.#value.end(this.#lastLine);
    this.tree.close(this.#lastLine, this.#type);
    this.#type = undefined;
  }

  /** Only a triple quote may run on, and only if the next one is not there to open another key's value. */
  #isClosedLater(quote: string, { end }: Line): boolean {
    const { content } = this.text;
    const next = quote.length === 3 ? content.indexOf(quote, end) : -1;
    return next >= 0 && !/^[\w.-]+ = $/.test(content.slice(content.lastIndexOf("\n", next) + 1, next));
  }

  read(line: Line): void {
    const { text, number } = line;
    const value = this.#value;
    const wasInString = value.quote !== undefined;
    if (!value.isOpen || (!wasInString && FRESH_START.test(text))) this.#endValue();
    if (!wasInString && /^\s*(?:#|$)/.test(text)) return;
    const [, isArray, table] = (!value.isOpen && TABLE.exec(text)) || [];
    const [assignment = "", key] = (!value.isOpen && ASSIGNMENT.exec(text)) || [];
    if (table) this.#startTable(table, Boolean(isArray), number);
    if (key) this.#startValue(key, text.slice(assignment.length), number);
    if (this.#type !== undefined) value.read(text.slice(assignment.length), number);
    if (value.quote && !wasInString && !this.#isClosedLater(value.quote, line)) {
      this.#damage.unclosed("quote", number);
      value.quote = undefined;
    }
    this.#lastLine = number;
  }

  finish(): Findings {
    if (this.#value.quote && this.text.isRead) this.#damage.unclosed("quote", this.#valueLine);
    this.#endValue();
    return this.tree.finish(this.#lastLine, this.#damage.notes);
  }
}

export function scan(text: Text): Findings {
  const reader = new Reader(text);
  for (const line of text.lines()) {
    reader.read(line);
    if (reader.tree.isFull) break;
  }
  return reader.finish();
}
