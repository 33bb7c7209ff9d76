/** Reads code with a tree-sitter grammar. */

import { withCalls } from "./calls.ts";
import { constructsIn } from "./constructs.ts";
import { parserFor } from "./grammars.ts";
import type { ParsedLanguage } from "./language.ts";
import type { Reading } from "./reading.ts";
import { salvage } from "./salvage.ts";
import { TimedParser } from "./timed_parser.ts";

/** Calls `use` while the tree lasts, unless the allowance or the memory is spent first. */
export async function withReading<T>(
  text: string,
  language: ParsedLanguage,
  isSpent: () => boolean,
  use: (reading: Reading) => T,
): Promise<T | undefined> {
  const { grammar, prepare, repair } = language;
  const parser = await parserFor(typeof grammar === "function" ? grammar(text) : grammar);
  try {
    const timed = new TimedParser(parser, language, isSpent);
    const code = prepare?.(text) ?? text;
    return timed.withTree(code, (tree, first) => {
      const root = tree.rootNode;
      const { definitions, damage } = root.hasError
        ? repair?.(tree, first, code, timed) ?? salvage(tree, first, code, timed)
        : { definitions: first, damage: [] };
      return use({
        definitions: withCalls(definitions, root, code, timed.isLate),
        constructs: () => constructsIn(root, text, language),
        damage,
      });
    });
  } finally {
    parser.delete();
  }
}
