/** JSON and JSON Lines, with comments, single quotes and bare keys. Broken input costs only what it touches. */

import type { Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { Brackets } from "./brackets.ts";
import { Damage } from "./damage.ts";
import { Tokenizer } from "./json_tokens.ts";
import { KeyTree } from "./key_tree.ts";

/** A whole value on the first line, and another starting on the next. */
const RECORDS = /^\s*[{[][^\n]*[}\]][ \t]*\n\s*[{[]/;

function scanValues(text: Text, isRecords: boolean): Findings {
  const tree = new KeyTree(text, true);
  const damage = new Damage();
  const brackets = new Brackets(tree, damage, isRecords);
  const hasRecordPerLine = isRecords && !/^\s*[{[]\s*\n/.test(text.content);
  const tokenizer = new Tokenizer(brackets, (line) => hasRecordPerLine && brackets.end(line));
  for (const chunk of text.chunks()) {
    tokenizer.write(chunk);
    if (tree.isFull) text.abandonAfter(tokenizer.line - 1);
  }
  tokenizer.write("  ");
  const lastLine = tokenizer.line - Number(text.content.endsWith("\n"));
  if (text.isRead) brackets.end(lastLine);
  return tree.finish(lastLine, damage.notes, isRecords ? "record" : "item");
}

export const scanJson = (text: Text): Findings => scanValues(text, RECORDS.test(text.content));
/** A file that is one array has its records as that array's items. */
export const scanJsonLines = (text: Text): Findings =>
  /^\s*\[/.test(text.head) ? scanJson(text) : scanValues(text, true);
