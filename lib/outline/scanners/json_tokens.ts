/** The tokens of JSON and its dialects, from a text that comes in pieces. */

export interface TokenReader {
  /** A string, without its quotes but with its escapes, or a bare word. */
  scalar(text: string, isQuoted: boolean, line: number, column: number): void;
  punctuation(character: string, line: number, column: number): void;
}

/** The rest of a token, by its first characters. Each stops at a backslash or at the token's end. */
const RESTS: Record<string, RegExp> = {
  '"': /[^"\\\n]*/y,
  "'": /[^'\\\n]*/y,
  "//": /[^\n]*/y,
  "/*": /[^*\n]*/y,
  "": /[^\s"{}[\]:,/]*/y,
};

/** Cuts chunks into tokens, any of which may run on into the next chunk. */
export class Tokenizer {
  line = 1;
  /** Where the line starts, counted from the start of the current chunk. */
  #lineStart = 0;
  #token: { opener: string; text: string; column: number } | undefined;
  /** A last character that means nothing without the next one. */
  #heldBack = "";

  constructor(readonly reader: TokenReader, readonly onLineEnd?: (line: number) => void) {}

  write(more: string): void {
    const chunk = this.#heldBack + more;
    let at = 0;
    // The last character is looked at only as the one after another.
    while (at < chunk.length - 1) {
      at = this.#token ? this.#continueToken(chunk, at) : this.#startToken(chunk, at);
    }
    this.#heldBack = chunk.slice(at);
    this.#lineStart -= at;
  }

  #newLine(at: number): number {
    this.onLineEnd?.(this.line);
    this.line++;
    return this.#lineStart = at + 1;
  }

  #startToken(chunk: string, at: number): number {
    const character = chunk.charAt(at);
    if (character === "\n") return this.#newLine(at);
    if (chunk.charCodeAt(at) <= 32) return at + 1;
    const column = at - this.#lineStart + 1;
    if ("{}[]:,".includes(character)) {
      this.reader.punctuation(character, this.line, column);
      return at + 1;
    }
    const pair = character === "/" ? chunk.slice(at, at + 2) : character;
    const opener = Object.hasOwn(RESTS, pair) ? pair : "";
    this.#token = { opener, text: opener ? "" : character, column };
    return at + (opener.length || 1);
  }

  #continueToken(chunk: string, at: number): number {
    const token = this.#token;
    const rest = RESTS[token?.opener ?? ""];
    if (!token || !rest) return at;
    rest.lastIndex = at;
    rest.test(chunk);
    const end = Math.min(rest.lastIndex, chunk.length - 1);
    token.text += chunk.slice(at, end);
    if (end === chunk.length - 1) return end;

    const stop = chunk.charAt(end);
    if (token.opener === "/*") {
      if (stop === "\n") return this.#newLine(end);
      if (chunk[end + 1] !== "/") return end + 1;
      this.#token = undefined;
      return end + 2;
    }
    if (stop === "\\") {
      if (chunk[end + 1] === "\n") return this.#newLine(end + 1);
      token.text += chunk.slice(end, end + 2);
      return end + 2;
    }
    this.#token = undefined;
    if (token.opener !== "//") {
      this.reader.scalar(token.text, token.opener !== "", this.line, token.column);
    }
    return stop === token.opener ? end + 1 : end;
  }
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** Unlike `JSON.parse`, it lets an unknown escape be. */
export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|(["'\\/nrt]))/g,
    (_, code?: string, letter = "") =>
      code ? String.fromCharCode(parseInt(code, 16)) : ESCAPES[letter] ?? letter,
  );
}
