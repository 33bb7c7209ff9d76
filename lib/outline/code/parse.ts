/** Outlines code with a tree-sitter grammar, within a deadline. */

import type { Tree } from "web-tree-sitter";
import type { Entry } from "../entry.ts";
import { Positions } from "../positions.ts";
import { Abridged } from "./abridge.ts";
import { type Definition, scopeInside } from "./definitions.ts";
import { parserFor } from "./grammars.ts";
import type { Language } from "./language.ts";
import { salvage } from "./salvage.ts";
import { TimedParser } from "./timed_parser.ts";

/** The most that is parsed, after abridging: about what dense code gets through in the time and memory allowed. */
const MAX_PARSED_LENGTH = 700_000;

function nested(definitions: Definition[], positions: Positions): Entry[] {
  const openEnds: number[] = [];
  return definitions.map(({ name, kind, signature, start, end }) => {
    while ((openEnds.at(-1) ?? Infinity) <= start) openEnds.pop();
    const depth = openEnds.push(end) - 1;
    const [startLine, endLine] = [positions.line(start), positions.line(end - 1)];
    return { name, kind, startLine, endLine, depth, detail: signature, column: positions.column(start) };
  });
}

type Repair = (tree: Tree, found: Definition[]) => Definition[] | undefined;

function definitionsOf(code: string, parser: TimedParser, repair?: Repair): Definition[] | undefined {
  if (code.length > MAX_PARSED_LENGTH) return undefined;
  parser.warmUp(code);
  repair ??= (tree, found) => salvage(tree, found, code, parser);
  return parser.withTree(code, (tree, found) => tree.rootNode.hasError ? repair(tree, found) : found);
}

/** False when a cut was in a type's body, say that of a class whose head looks like a function's. */
function cutOnlyBodies({ bodyOffsets }: Abridged, definitions: Definition[]): boolean {
  const open: Definition[] = [];
  let next = 0;
  return bodyOffsets.every((offset) => {
    for (let each; (each = definitions[next]) && each.start <= offset; next++) open.push(each);
    while ((open.at(-1)?.end ?? Infinity) <= offset) open.pop();
    return scopeInside(open.at(-1)) !== "member";
  });
}

function definitionsOfAbridged(code: string, parser: TimedParser): Definition[] | undefined {
  const { bodies } = parser.language;
  if (!bodies) return definitionsOf(code, parser);
  const abridged = new Abridged(code, bodies, parser.isLate);
  let unabridged: Definition[] | undefined;
  const found = definitionsOf(abridged.text, parser, (tree, first) => {
    // A cut that took the end of a string derails the parser for good, where the code itself would parse.
    const isDerailed = tree.rootNode.isError || tree.rootNode.children.some(({ isError }) => isError);
    if (isDerailed) unabridged = definitionsOf(code, parser, () => undefined);
    return unabridged ?? salvage(tree, first, abridged.text, parser);
  });
  if (unabridged) return unabridged;
  if (found && !cutOnlyBodies(abridged, found)) return definitionsOf(code, parser);
  return found?.map((each) => ({
    ...each,
    start: abridged.original(each.start),
    end: abridged.original(each.end),
  }));
}

/** Undefined when the code is too large, or takes longer than `milliseconds`. */
export async function parseCode(
  text: string,
  language: Language,
  milliseconds: number,
): Promise<Entry[] | undefined> {
  const { grammar, prepare } = language;
  const parser = await parserFor(typeof grammar === "function" ? grammar(text) : grammar);
  try {
    const timed = new TimedParser(parser, language, performance.now() + milliseconds);
    const code = text.replaceAll("\r", "\n");
    const definitions = definitionsOfAbridged(prepare?.(code) ?? code, timed);
    return definitions && nested(definitions, new Positions(text));
  } finally {
    parser.delete();
  }
}
