/** The structure that indentation gives code, which a syntax error does not disturb. */

import { COMMENT, CONTINUATION } from "../scanners/declarations.ts";
import type { Span } from "./definitions.ts";

/** A line and those indented under it, from its first character to its last. */
export interface Block extends Span {
  indent: number;
  /** The lines of the statements in it. Its head is before them, and its closing lines after. */
  body?: Span;
  children: Block[];
}

/** An annotation, a template's head or a return type, which belongs with the line after it. */
const PRELUDE =
  /^(?:@[\w.]+(?:\(.*\))?|#?\[.*\]|template\b.*>|(?:static|const|struct|unsigned|void|int|char)\b[\w *]*)$/;
const OPENS_BODY = /(?:[{([:=]|\b(?:do|then))$/;
const CLOSER = /^(?:[}\])]|end\b)/;
/** These stand at the margin, or level with the head, in the middle of a body. */
const LABEL = /^(?:(?!try|else|finally|except)\w+|(?:public|protected|private)[\w ]*):$/;
const MAX_NESTING = 50;

function continues(block: Block, line: string, previous: string, wasDeeper: boolean): boolean {
  // A closer after a finished statement ends something that was not indented, such as a namespace.
  if (CLOSER.test(line)) return wasDeeper || !/(?:[;}]|\bend)$/.test(previous);
  return CONTINUATION.test(line) || (!block.body && PRELUDE.test(previous.slice(0, 300)));
}

/** Lines that start inside one of the `verbatim` spans, which are in order, have no indentation of their own. */
export function blocksOf(code: string, verbatim: Span[]): Block[] {
  const top: Block[] = [];
  const open: Block[] = [];
  let previous = "";
  let next = 0;
  for (const { 1: margin = "", 2: text = "", index } of code.matchAll(/^([ \t]*)(\S.*)/gm)) {
    const line = text.trimEnd();
    if ((COMMENT.test(line) && !line.startsWith("#[")) || LABEL.test(line)) continue;
    while ((verbatim[next]?.end ?? Infinity) <= index) next++;
    const indent = margin.length;
    if ((verbatim[next]?.start ?? Infinity) >= index) {
      const wasDeeper = (open.at(-1)?.indent ?? -1) > indent;
      while ((open.at(-1)?.indent ?? -1) > indent || open.length > MAX_NESTING) open.pop();
      const peer = open.at(-1)?.indent === indent ? open.pop() : undefined;
      const parent = open.at(-1);
      if (peer && continues(peer, line, previous, wasDeeper)) {
        // What was indented before `) {` was parameters.
        if (/^[){>]/.test(line) && OPENS_BODY.test(line)) {
          Object.assign(peer, { body: undefined, children: [] });
        }
        open.push(peer);
      } else {
        const block = { start: index + indent, end: index, indent, children: [] };
        (parent?.children ?? top).push(block);
        if (parent) parent.body ??= { start: index, end: index };
        open.push(block);
      }
    }
    for (const block of open) {
      block.end = index + indent + line.length;
      if (block.body && block !== open.at(-1)) block.body.end = block.end;
    }
    previous = line;
  }
  return top;
}
