/** Outlines code with a tree-sitter grammar, within a deadline. */

import type { Parser, Tree } from "web-tree-sitter";
import type { Entry } from "../entry.ts";
import { Positions } from "../positions.ts";
import { type Definition, definitionsIn } from "./definitions.ts";
import { parserFor } from "./grammars.ts";
import type { Language } from "./language.ts";

/** What the parser copies in one go. */
const READ_LENGTH = 4096;

function parse(parser: Parser, code: string, deadline: number): Tree | null {
  const isLate = (): boolean => performance.now() > deadline;
  let isParsing = true;
  // The progress callback is not called while the lexer runs, which on some input is most of the time. Ending
  // the input stops that too. The tree keeps the function, to read its nodes' text.
  const read = (offset: number): string =>
    isParsing && isLate() ? "" : code.slice(offset, offset + READ_LENGTH);
  const tree = parser.parse(read, null, { progressCallback: isLate });
  isParsing = false;
  if (!isLate()) return tree;
  tree?.delete();
  return null;
}

function nested(definitions: Definition[], positions: Positions): Entry[] {
  const openEnds: number[] = [];
  definitions.sort((a, b) => a.start - b.start || b.end - a.end);
  return definitions.map(({ name, kind, signature, start, end }) => {
    while ((openEnds.at(-1) ?? Infinity) <= start) openEnds.pop();
    const depth = openEnds.push(end) - 1;
    const [startLine, endLine] = [positions.line(start), positions.line(end - 1)];
    return { name, kind, startLine, endLine, depth, detail: signature, column: positions.column(start) };
  });
}

async function definitionsOf(
  code: string,
  language: Language,
  deadline: number,
): Promise<Definition[] | undefined> {
  const { grammar } = language;
  const parser = await parserFor(typeof grammar === "function" ? grammar(code) : grammar);
  const tree = parse(parser, code, deadline);
  try {
    if (!tree) return undefined;
    if (!tree.rootNode.hasError) return definitionsIn(tree.rootNode, code, language);
    const { salvage } = await import("./salvage.ts");
    return salvage(tree, code, language, (part) => parse(parser, part, deadline));
  } finally {
    tree?.delete();
    parser.delete();
  }
}

/** Undefined when the parser is not done by `deadline`, a `performance.now()` time. */
export async function parseCode(
  text: string,
  language: Language,
  deadline: number,
): Promise<Entry[] | undefined> {
  const unixText = text.replaceAll("\r", "\n");
  const definitions = await definitionsOf(language.prepare?.(unixText) ?? unixText, language, deadline);
  return definitions && nested(definitions, new Positions(text));
}
