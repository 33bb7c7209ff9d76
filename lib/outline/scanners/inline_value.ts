/** The value of a YAML or TOML key, line by line, where it is in brackets or quotes and so may run on. */

import type { Brackets } from "./brackets.ts";

/** Each finds the quote that ends a string, and steps over an escape, which is its group. */
const CLOSERS: Record<string, RegExp> = {
  '"""': /(\\.)|"{3,5}/g,
  "'''": /'{3,5}/g,
  '"': /(\\.)|"/g,
  "'": /('')|'/g,
};

/** Finds the next token. Its groups are a comment, an opening quote and punctuation; else it is a bare value. */
export type TokenPattern = RegExp;

export class InlineValue {
  /** The quote of a string that is still open. */
  quote: string | undefined;

  constructor(readonly brackets: Brackets, readonly pattern: TokenPattern) {}

  get isOpen(): boolean {
    return this.quote !== undefined || this.brackets.isOpen;
  }

  /** Passes the rest of the open string, and returns where its text ends and where the next token may start. */
  #skipString(text: string, from: number): [number, number] {
    const closer = CLOSERS[this.quote ?? ""];
    if (!closer) return [from, from];
    closer.lastIndex = from;
    for (let match; (match = closer.exec(text));) {
      if (match[1]) continue;
      this.quote = undefined;
      return [match.index, closer.lastIndex];
    }
    return [text.length, text.length];
  }

  read(text: string, line: number): void {
    const { brackets, pattern } = this;
    pattern.lastIndex = this.#skipString(text, 0)[1];
    for (let match; (match = pattern.exec(text));) {
      const [token, comment, quote, punctuation] = match;
      if (comment) return;
      if (quote) {
        this.quote = quote;
        const [end, next] = this.#skipString(text, pattern.lastIndex);
        brackets.scalar(text.slice(pattern.lastIndex, end), true, line, 0);
        pattern.lastIndex = next;
      } else if (punctuation) brackets.punctuation(punctuation === "=" ? ":" : punctuation, line, 0);
      else brackets.scalar(token.trimEnd(), false, line, 0);
    }
  }

  end(line: number): void {
    this.brackets.end(line);
    this.quote = undefined;
  }
}
