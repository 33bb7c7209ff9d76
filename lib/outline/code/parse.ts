/** Outlines code with a tree-sitter grammar, within a deadline. */

import type { Parser, Tree } from "web-tree-sitter";
import type { Entry } from "../entry.ts";
import { Positions } from "../positions.ts";
import { Abridged } from "./abridge.ts";
import { type Definition, definitionsIn, scopeInside } from "./definitions.ts";
import { parserFor } from "./grammars.ts";
import type { Language } from "./language.ts";

/** What the parser copies in one go. */
const READ_LENGTH = 4096;
const WARM_UP_LENGTH = 1000;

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

function byPosition(a: Definition, b: Definition): number {
  return a.start - b.start || b.end - a.end;
}

function nested(definitions: Definition[], positions: Positions): Entry[] {
  const openEnds: number[] = [];
  return definitions.map(({ name, kind, signature, start, end }) => {
    while ((openEnds.at(-1) ?? Infinity) <= start) openEnds.pop();
    const depth = openEnds.push(end) - 1;
    const [startLine, endLine] = [positions.line(start), positions.line(end - 1)];
    return { name, kind, startLine, endLine, depth, detail: signature, column: positions.column(start) };
  });
}

let isWarm = false;

/**
 * Bun interprets a WebAssembly function until it has been compiled, and on two cores one thread does all the
 * compiling. A long parse sets that thread to optimising the parser, and the tree would then be read by the
 * interpreter, twenty times slower. Reading a small tree first gets those functions compiled in time.
 */
function warmUp(parser: Parser, code: string, language: Language): void {
  if (isWarm || code.length < 5 * WARM_UP_LENGTH) return;
  isWarm = true;
  const tree = parser.parse(code.slice(0, WARM_UP_LENGTH));
  if (tree) definitionsIn(tree.rootNode, code, language);
  tree?.delete();
}

async function definitionsOf(
  code: string,
  language: Language,
  deadline: number,
): Promise<Definition[] | undefined> {
  const { grammar } = language;
  const parser = await parserFor(typeof grammar === "function" ? grammar(code) : grammar);
  let tree: Tree | null = null;
  try {
    warmUp(parser, code, language);
    tree = parse(parser, code, deadline);
    if (!tree) return undefined;
    if (!tree.rootNode.hasError) return definitionsIn(tree.rootNode, code, language).sort(byPosition);
    const { salvage } = await import("./salvage.ts");
    return salvage(tree, code, language, (part) => parse(parser, part, deadline)).sort(byPosition);
  } finally {
    tree?.delete();
    parser.delete();
  }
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

/** Undefined when the parser is not done by `deadline`, a `performance.now()` time. */
export async function parseCode(
  text: string,
  language: Language,
  deadline: number,
): Promise<Entry[] | undefined> {
  const unixText = text.replaceAll("\r", "\n");
  const code = language.prepare?.(unixText) ?? unixText;
  const abridged = language.bodies && new Abridged(code, language.bodies);
  const found = await definitionsOf(abridged?.text ?? code, language, deadline);
  const definitions = !found || !abridged ? found : cutOnlyBodies(abridged, found)
    ? found.map((each) => ({
      ...each,
      start: abridged.original(each.start),
      end: abridged.original(each.end),
    }))
    : await definitionsOf(code, language, deadline);
  return definitions && nested(definitions, new Positions(text));
}
