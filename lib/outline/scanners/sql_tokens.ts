/** The words of SQL, line by line, with comments gone and the text of every string left out. */

const TOKEN =
  /--|\/\*(?:!\d*)?|'|\$[A-Za-z_]*\$|(?:(?:"[^"]*"|`[^`]*`|\[[^[\]]*\]|[\w#@\xaa-\uffff]+(?:\$\w+)*)\.?)+|[;(]/g;
const COMMENT_END = /\*\//g;
const STRING_END = /'/g;
const ESCAPED_STRING_END = /(?<!\\)(?:\\\\)*'/g;

/** Stands for any string, and for a routine's quoted body. */
export const STRING = "'";

export class SqlTokenizer {
  /** What ends the string or comment that an earlier line left open. */
  #closer: RegExp | undefined;

  /** MySQL escapes a quote with a backslash, starts comments with `#`, and has no dollar quoting. */
  constructor(readonly isMySql: boolean) {}

  get isBetweenTokens(): boolean {
    return !this.#closer;
  }

  /** As opposed to a routine's body between dollar signs, which holds statements of its own. */
  get isInQuotesOrComment(): boolean {
    return [STRING_END, ESCAPED_STRING_END, COMMENT_END].some((closer) => closer === this.#closer);
  }

  /** Forgets an open quote. */
  reset(): void {
    this.#closer = undefined;
  }

  *tokens(line: string): Generator<string> {
    for (let at = 0; at < line.length;) {
      const pattern = this.#closer ?? TOKEN;
      pattern.lastIndex = at;
      const match = pattern.exec(line);
      if (!match) return;
      at = pattern.lastIndex;
      const [token] = match;
      if (this.#closer) this.#closer = undefined;
      else if (token === "--" || (this.isMySql && token.startsWith("#"))) return;
      else if (token === "/*") this.#closer = COMMENT_END;
      else if (token === "'") {
        const hasEscapes = this.isMySql ||
          /^\W?E$/i.test(line.slice(Math.max(0, match.index - 2), match.index));
        this.#closer = hasEscapes ? ESCAPED_STRING_END : STRING_END;
        yield STRING;
      } else if (token.startsWith("$")) {
        if (this.isMySql) continue;
        this.#closer = new RegExp(token.replaceAll("$", "\\$"), "g");
        yield STRING;
      } else if (!token.startsWith("/*!")) yield token;
    }
  }
}
