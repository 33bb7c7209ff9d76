/** Turns offsets in a text into lines and columns. */

import { smallest } from "./bisect.ts";

export class Positions {
  readonly #lineStarts = [0];
  #firstLine = 1;
  #length = 0;
  #latestPiece = 0;

  constructor(text = "") {
    this.advance(text);
  }

  /** Adds the next piece of the text, and forgets the lines that ended before the piece before it. */
  advance(piece: string): void {
    this.#firstLine += this.#lineStarts.splice(0, this.#indexOf(this.#latestPiece)).length;
    this.#latestPiece = this.#length;
    for (let end = piece.indexOf("\n"); end >= 0; end = piece.indexOf("\n", end + 1)) {
      this.#lineStarts.push(this.#length + end + 1);
    }
    this.#length += piece.length;
  }

  #indexOf(offset: number): number {
    return smallest(1, this.#lineStarts.length, (next) => (this.#lineStarts[next] ?? Infinity) > offset) - 1;
  }

  line(offset: number): number {
    return this.#firstLine + this.#indexOf(offset);
  }

  column(offset: number): number {
    return offset - (this.#lineStarts[this.#indexOf(offset)] ?? 0) + 1;
  }
}
