/** TOML: tables, arrays of tables, and keys. */

import type { Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { KeyTree, scalarType } from "./key_tree.ts";

const KEY_PART = String.raw`(?:[\w\xaa-\uffff-]+|"(?:[^"\\]|\\.)*"|'[^']*')`;
const DOTTED_KEY = String.raw`${KEY_PART}(?: *\. *${KEY_PART})*`;
const TABLE = new RegExp(String.raw`^\s*\[(\[)? *(${DOTTED_KEY}) *\]\]?\s*(?:#.*)?$`);
const ASSIGNMENT = new RegExp(String.raw`^\s*(${DOTTED_KEY})\s*=\s*`);
const STRING_OR_COMMENT = /"""|'''|"(?:[^"\\]|\\.)*"?|'[^']*'?|#.*/g;
/** A longer array is given no length. */
const MAX_VALUE_LENGTH = 100_000;

/** A value, line by line, with its strings emptied and its comments gone. */
class Value {
  text = "";
  #depth = 0;
  #longQuote: string | undefined;

  get isComplete(): boolean {
    return this.#depth <= 0 && !this.#longQuote;
  }

  /** An array that was never closed ends at the next table or key at the margin. */
  endsBefore(line: string): boolean {
    return !this.#longQuote && (/^[\w-]+ *= /.test(line) || /^\[\[?[a-z][\w.-]*\]\]?$/.test(line));
  }

  add(line: string): void {
    let bare = "";
    for (let at = 0; at < line.length;) {
      if (this.#longQuote) {
        at = line.indexOf(this.#longQuote, at) + 3;
        if (at < 3) break;
        this.#longQuote = undefined;
      }
      STRING_OR_COMMENT.lastIndex = at;
      const match = STRING_OR_COMMENT.exec(line);
      bare += line.slice(at, match?.index) + (!match || match[0].startsWith("#") ? "" : '""');
      if (match?.[0] === '"""' || match?.[0] === "'''") this.#longQuote = match[0];
      at = match ? STRING_OR_COMMENT.lastIndex : line.length;
    }
    this.#depth += bare.split(/[[{]/).length - bare.split(/[\]}]/).length;
    if (this.text.length < MAX_VALUE_LENGTH) this.text += bare;
  }

  closeIn(tree: KeyTree, line: number): void {
    const text = this.text.trim();
    if (!text.startsWith("[")) return tree.close(line, text.startsWith("{") ? "object" : scalarType(text));
    tree.addInlineItems(text, line);
    tree.close(line, /^\[\s*\]$/.test(text) ? "array" : "");
  }
}

export function scan(text: Text): Findings {
  const tree = new KeyTree();
  /** One for a table. Two for an array of tables and its latest item, and three for a table of that item. */
  let depth = 0;
  let array: string | undefined;
  let value: Value | undefined;
  let lastLine = 0;

  const startTable = (name: string, isArray: boolean, line: number): void => {
    const kept = isArray && name === array ? 1 : array !== undefined && name.startsWith(`${array}.`) ? 2 : 0;
    for (; depth > kept; depth--) tree.close(lastLine);
    if (kept === 0) array = isArray ? name : undefined;
    const keys = kept === 1 ? [undefined] : kept === 0 && isArray ? [name, undefined] : [name];
    for (const key of keys) tree.open(key, line);
    depth += keys.length;
  };

  for (const { text: line, number } of text.lines()) {
    if (value && (value.isComplete || value.endsBefore(line))) {
      value.closeIn(tree, lastLine);
      value = undefined;
    }
    if (!value && /^\s*(?:#|$)/.test(line)) continue;
    const [, isArray, table] = (!value && TABLE.exec(line)) || [];
    const [assignment, key] = (!value && ASSIGNMENT.exec(line)) || [];
    if (table) startTable(table, Boolean(isArray), number);
    if (key) {
      tree.open(key.replace(/^"([^"]*)"$/, "$1"), number);
      value = new Value();
    }
    value?.add(line.slice(assignment?.length));
    lastLine = number;
    if (tree.isFull) break;
  }
  value?.closeIn(tree, lastLine);
  return tree.finish(lastLine);
}
