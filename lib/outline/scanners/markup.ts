/** Feeds a text to the HTML and XML parser, and tells its events by line. */

import { Parser } from "htmlparser2";
import { Positions } from "../positions.ts";
import type { Text } from "../text.ts";
import { Damage } from "./damage.ts";

/** The parser's work for each tag grows with the number that are open. */
const MAX_NESTING = 500;

export interface MarkupReader {
  readonly isFull: boolean;
  open(tag: string, attributes: Record<string, string>, line: number, column: number): void;
  text?(text: string, line: number): void;
  close(line: number): void;
}

/** Returns what there is to say about damage. */
export function readMarkup(text: Text, xmlMode: boolean, reader: MarkupReader): string[] {
  const damage = new Damage();
  const positions = new Positions();
  /** The line of each open element. */
  const open: number[] = [];
  let start = { line: 1, column: 1 };
  const parser = new Parser({
    onopentagname(): void {
      start = { line: positions.line(parser.startIndex), column: positions.column(parser.startIndex) };
    },
    onopentag(tag, attributes): void {
      reader.open(tag, attributes, start.line, start.column);
      if (open.push(start.line) <= MAX_NESTING && !reader.isFull) return;
      parser.pause();
      text.abandonAfter(start.line);
    },
    ontext: (content) => reader.text?.(content, positions.line(parser.startIndex)),
    onclosetag(_, isImplied): void {
      const line = open.pop() ?? 0;
      const isEmpty = text.content[parser.endIndex - 1] === "/";
      if (xmlMode && isImplied && !isEmpty) damage.unclosed("element", line);
      // An end tag that was left out is noticed at the next tag, which is not part of the element.
      const isBeforeNext = isImplied && positions.line(parser.startIndex) > start.line;
      reader.close(isBeforeNext ? positions.line(parser.startIndex) - 1 : positions.line(parser.endIndex));
    },
  }, { xmlMode, recognizeSelfClosing: true, decodeEntities: !xmlMode });

  for (const chunk of text.chunks()) {
    positions.advance(chunk);
    parser.write(chunk);
  }
  // The parser is still waiting for the end of a comment or of a quoted attribute.
  if (/<\w/.test(text.content.slice(parser.startIndex + 2))) {
    damage.unclosed("tag or comment", positions.line(parser.startIndex));
  }
  parser.end();
  for (const _ of open) reader.close(start.line);
  return text.isRead ? damage.notes : [];
}
