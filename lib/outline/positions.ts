/** Turns offsets in a text into lines and columns. */

import { smallest } from "./bisect.ts";

export class Positions {
  readonly #lineStarts = [0];
  #length = 0;

  constructor(text = "") {
    this.append(text);
  }

  append(text: string): void {
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) {
      this.#lineStarts.push(this.#length + end + 1);
    }
    this.#length += text.length;
  }

  line(offset: number): number {
    return smallest(1, this.#lineStarts.length, (line) => (this.#lineStarts[line] ?? Infinity) > offset);
  }

  column(offset: number): number {
    return offset - (this.#lineStarts[this.line(offset) - 1] ?? 0) + 1;
  }
}
