/** A parser for one language that gives up when its allowance of work is spent. */

import type { Parser, Tree } from "web-tree-sitter";
import { definitionsIn } from "./definitions.ts";
import { heapBytes } from "./grammars.ts";
import type { ParsedLanguage } from "./language.ts";
import type { Definition } from "./reading.ts";

/** What the parser copies in one go. */
const READ_LENGTH = 4096;
const MAX_HEAP_BYTES = 80 * 2 ** 20;
const WARM_UP_LENGTH = 1000;
/** Bun compiles a function at about its tenth call. */
const WARM_UP_ROUNDS = 12;

let isWarm = false;

export class TimedParser {
  readonly #maxHeapBytes = Math.max(MAX_HEAP_BYTES, heapBytes());

  constructor(readonly parser: Parser, readonly language: ParsedLanguage, readonly isSpent: () => boolean) {}

  /** Memory that is used up counts as time that is. */
  readonly isLate = (): boolean => this.isSpent() || heapBytes() > this.#maxHeapBytes;

  /** Calls `use` with the tree of the code and its definitions, unless the time is up first. */
  withTree<T>(code: string, use: (tree: Tree, definitions: Definition[]) => T): T | undefined {
    let isParsing = true;
    // The progress callback is not called while the lexer runs, which on some input is most of the time. Ending
    // the input stops that too. The tree keeps the function, to read its nodes' text.
    const read = (offset: number): string =>
      isParsing && this.isLate() ? "" : code.slice(offset, offset + READ_LENGTH);
    const tree = this.parser.parse(read, null, { progressCallback: this.isLate });
    isParsing = false;
    if (!tree) return undefined;
    try {
      if (this.isLate()) return undefined;
      const definitions = definitionsIn(tree.rootNode, code, this.language, this.isLate);
      return this.isLate() ? undefined : use(tree, definitions);
    } finally {
      tree.delete();
    }
  }

  /**
   * Bun interprets a WebAssembly function until it has been compiled, and on two cores one thread does all the
   * compiling. A long parse sets that thread to optimising the parser, and the tree would then be read by the
   * interpreter, twenty times slower. Reading a small tree first gets those functions compiled in time.
   */
  warmUp(code: string): void {
    if (isWarm || code.length < 5 * WARM_UP_LENGTH) return;
    isWarm = true;
    // Ending before a line at the margin mostly spares the parser an error.
    const opening = code.slice(0, WARM_UP_LENGTH);
    const tree = this.parser.parse(/^[^]*\n(?=\w)/.exec(opening)?.[0] ?? opening);
    if (!tree) return;
    const types = Object.keys(this.language.rules);
    for (let round = 0; round < WARM_UP_ROUNDS; round++) {
      const node = tree.rootNode.namedDescendantForIndex(
        Math.floor(round * tree.rootNode.endIndex / WARM_UP_ROUNDS),
      );
      node?.parent?.descendantsOfType(types);
      void [node?.nextSibling, node?.previousNamedSibling, node?.parent?.children, node?.childForFieldId(1)];
      void [
        node?.parent?.namedChildren,
        node?.parent?.firstNamedChild,
        node?.endPosition,
        node?.type,
        node?.isNamed,
      ];
      tree.rootNode.descendantForIndex(node?.startIndex ?? 0, node?.endIndex);
    }
    tree.delete();
  }
}
