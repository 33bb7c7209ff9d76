/**
 * Cuts from code what holds no entry before the parser sees it: the bodies of most functions, and comments. That is
 * most of a file, and so most of the time. A body is known by its indentation, and left in at any doubt.
 */

import { smallest } from "../bisect.ts";
import type { Bodies } from "./language.ts";

/** Bounds the work for each head. A longer body still loses the blocks inside it. */
const MAX_BODY_LENGTH = 30_000;
const BLOCK_COMMENT = /\/\*(?:[^*\n]|\*(?!\/))*(?:\n[ \t]*\*(?!\/)(?:[^*\n]|\*(?!\/))*)*\s*\*\//;
/** One that could be the last line of a string or of a block comment stays. */
const LINE_COMMENT = /\/\/(?!.*(?:\*\/|[`"][;,)]*\n)).*/;
/** Whole lines that say nothing: comments, and what has been blanked. */
const IDLE_LINES = `(?:\\n[ \\t]*(?:${BLOCK_COMMENT.source}|${LINE_COMMENT.source})?(?=\\n)){1,100}`;
const FIRST_INDENT = /^\s*\n([ \t]+)\S/;
const HEREDOC = /<<[-~<]?["']?[A-Z_]{2}|\[=*\[\s*\n/;

function count(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) found++;
  return found;
}

/** False when the text may end inside a string, a comment or a bracket, whose content can have any indentation. */
function isWhole(body: string): boolean {
  return count(body, "{") === count(body, "}") && count(body, "(") === count(body, ")") &&
    count(body, "/*") === count(body, "*/") &&
    ["`", '"', '"""', "'''"].every((quote) => count(body, quote) % 2 === 0) &&
    !HEREDOC.test(body);
}

const dedents = new Map<number, RegExp>();

/** Finds the first line with less indentation, other than a directive or a comment at the margin. */
function dedentFrom(indent: number): RegExp {
  const pattern = dedents.get(indent) ?? new RegExp(`\\n[ \\t]{0,${indent - 1}}(?=[^\\s#])`);
  dedents.set(indent, pattern);
  return pattern;
}

/** Comments that are less indented, after the last statement, are about what comes next. */
function withoutLastComments(body: string, indent: number): string {
  const lines = body.split("\n");
  const last = lines.findLastIndex((line) => line.trim() !== "" && !line.slice(0, indent).includes("#"));
  return lines.slice(0, last + 1).join("\n").trimEnd();
}

/** The length of the body that `rest` starts with, if it can go. */
function removableLength(rest: string, { closer, nested }: Bodies): number {
  const indent = FIRST_INDENT.exec(rest)?.[1]?.length;
  const dedent = indent && dedentFrom(indent).exec(rest);
  if (!dedent || !rest.startsWith(closer, dedent.index + dedent[0].length)) return 0;
  const body = withoutLastComments(rest.slice(0, dedent.index), indent);
  return !nested?.test(body) && isWhole(body) ? body.length : 0;
}

export class Abridged {
  readonly text: string;
  /** Where in `text` each body was. */
  readonly bodyOffsets: number[] = [];
  /** From each of these offsets in `text` on, the code was this much further along. */
  readonly #cuts = [{ offset: 0, shift: 0 }];

  constructor(code: string, bodies: Bodies, isLate: () => boolean) {
    const starts = new RegExp(
      `(${bodies.hasSlashComments ? IDLE_LINES : "(?!)"})|${bodies.head.source}(?=\\n)`,
      "g",
    );
    let text = "";
    let kept = 0;
    for (let match; !isLate() && (match = starts.exec(code));) {
      const [whole, idle] = match;
      const start = match.index + (idle ? 0 : whole.length);
      const length = idle?.length ?? removableLength(code.slice(start, start + MAX_BODY_LENGTH), bodies);
      if (length === 0) continue;
      text += code.slice(kept, start);
      if (!idle) this.bodyOffsets.push(text.length - 1);
      const filler = idle ? "" : bodies.filler ?? "";
      text += filler;
      kept = starts.lastIndex = start + length;
      // What ends with a filler ends where the body did. What ends just before a cut does not reach over it.
      this.#cuts.push({ offset: text.length + (filler ? 0 : 1), shift: kept - text.length });
    }
    this.text = text + code.slice(kept);
  }

  /** The offset in the code of an offset in `text`. */
  original(offset: number): number {
    const after = smallest(1, this.#cuts.length, (index) => (this.#cuts[index]?.offset ?? 0) > offset);
    return offset + (this.#cuts[after - 1]?.shift ?? 0);
  }
}
