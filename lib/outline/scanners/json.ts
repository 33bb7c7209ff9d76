/** JSON and JSON Lines, with comments, single quotes and bare keys. Broken input costs only what it touches. */

import type { Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { Tokenizer, type TokenReader } from "./json_tokens.ts";
import { KeyTree, scalarType } from "./key_tree.ts";

/** Brackets deeper than this are only counted. */
const MAX_NESTING = 64;

/** Takes tokens, and tells the tree what they mean. */
class Grammar implements TokenReader {
  readonly tree = new KeyTree();
  /** For each open bracket: whether it is an object's, and whether the tree has a value open for it. */
  readonly #brackets: { isObject: boolean; hasValue: boolean }[] = [];
  #overflow = 0;
  /** A string or a word in an object, which a colon would make a key. */
  #candidate: { text: string; line: number; column: number } | undefined;
  #awaitsValue = false;

  constructor(readonly isRecords: boolean, readonly hasRecordPerLine: boolean) {}

  /** Opens an item, unless a key has opened the value already. False for a value that belongs nowhere. */
  #startValue(line: number, column: number): boolean {
    const isItem = !this.#awaitsValue && (this.#brackets.at(-1)?.isObject ?? !this.isRecords) === false;
    if (isItem) this.tree.open(undefined, line, column);
    const hasValue = isItem || this.#awaitsValue;
    this.#awaitsValue = false;
    this.#candidate = undefined;
    return hasValue;
  }

  scalar(text: string, isQuoted: boolean, line: number, column: number): void {
    if (this.#overflow > 0) return;
    // Only the first of two in a row can be a key: the second is what a missing quote has let out of a value.
    const isSecond = this.#candidate?.line === line;
    if (this.#startValue(line, column)) this.tree.close(line, isQuoted ? "string" : scalarType(text));
    else if (!isSecond && this.#brackets.length > 0) this.#candidate = { text, line, column };
  }

  punctuation(character: string, line: number, column: number): void {
    if (character === "{" || character === "[") {
      if (this.#brackets.length === MAX_NESTING) this.#overflow++;
      else this.#brackets.push({ isObject: character === "{", hasValue: this.#startValue(line, column) });
    } else if (this.#overflow > 0) {
      if (character === "}" || character === "]") this.#overflow--;
    } else if (character === ":") {
      if (!this.#candidate) return;
      this.tree.open(this.#candidate.text, this.#candidate.line, this.#candidate.column);
      this.#candidate = undefined;
      this.#awaitsValue = true;
    } else {
      if (this.#awaitsValue) this.tree.close(line);
      this.#awaitsValue = false;
      this.#candidate = undefined;
      if (character !== ",") this.#closeBracket(line);
    }
  }

  #closeBracket(line: number): void {
    const bracket = this.#brackets.pop();
    if (bracket?.hasValue) this.tree.close(line, bracket.isObject ? "object" : "array");
  }

  /** A record ends with its line, whatever it left open. */
  endOfLine(line: number): void {
    if (!this.hasRecordPerLine) return;
    this.#overflow = 0;
    while (this.#brackets.length > 0) this.punctuation("}", line, 1);
  }
}

/** A whole value on the first line, and another starting on the next. */
const RECORDS = /^\s*[{[].*[}\]][ \t]*\n\s*[{[]/;

function scanValues(text: Text, isRecords: boolean): Findings {
  const grammar = new Grammar(isRecords, isRecords && !/^\s*[{[]\s*\n/.test(text.head));
  const tokenizer = new Tokenizer(grammar);
  for (const chunk of text.chunks()) {
    tokenizer.write(chunk);
    if (grammar.tree.isFull) break;
  }
  tokenizer.write("  ");
  return grammar.tree.finish(tokenizer.line, isRecords ? "record" : "item");
}

export const scanJson = (text: Text): Findings => scanValues(text, RECORDS.test(text.head));
export const scanJsonLines = (text: Text): Findings => scanValues(text, true);
