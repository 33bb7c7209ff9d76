/** Outlines code with a tree-sitter grammar, within a deadline. */

import { allowance } from "../allowance.ts";
import type { Entry } from "../entry.ts";
import { Positions } from "../positions.ts";
import type { Definition } from "./definitions.ts";
import { parserFor } from "./grammars.ts";
import type { Language } from "./language.ts";
import { salvage } from "./salvage.ts";
import { TimedParser } from "./timed_parser.ts";

function nested(definitions: Definition[], positions: Positions): Entry[] {
  const openEnds: number[] = [];
  return definitions.map(({ name, kind, signature, start, end }) => {
    while ((openEnds.at(-1) ?? Infinity) <= start) openEnds.pop();
    const depth = openEnds.push(end) - 1;
    const [startLine, endLine] = [positions.line(start), positions.line(end - 1)];
    return { name, kind, startLine, endLine, depth, detail: signature, column: positions.column(start) };
  });
}

/** Undefined when the code takes more than `milliseconds` of work, or too much memory. */
export async function parseCode(
  text: string,
  language: Language,
  milliseconds: number,
): Promise<Entry[] | undefined> {
  const { grammar, prepare } = language;
  const parser = await parserFor(typeof grammar === "function" ? grammar(text) : grammar);
  try {
    const timed = new TimedParser(parser, language, allowance(milliseconds));
    const lines = text.replaceAll("\r", "\n");
    const code = prepare?.(lines) ?? lines;
    timed.warmUp(code);
    const definitions = timed.withTree(
      code,
      (tree, found) => tree.rootNode.hasError ? salvage(tree, found, code, timed) : found,
    );
    return definitions && nested(definitions, new Positions(text));
  } finally {
    parser.delete();
  }
}
