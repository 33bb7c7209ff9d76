/** Builds nested entries for formats in which a section runs until the next one of its level or above. */

import { type Entry, MAX_ENTRIES } from "../entry.ts";

export class Sections {
  readonly entries: Entry[] = [];
  readonly #open: { level: number; entry: Entry }[] = [];
  #lastLine = 0;

  get isFull(): boolean {
    return this.entries.length >= MAX_ENTRIES;
  }

  /** The innermost section that is still open. */
  get current(): Entry | undefined {
    return this.#open.at(-1)?.entry;
  }

  get level(): number {
    return this.#open.at(-1)?.level ?? -Infinity;
  }

  /** Says that the open sections reach to this line. Blank lines before the next one are so left out. */
  extend(line: number): void {
    this.#lastLine = line;
  }

  /** Ends every section of this level or deeper. */
  close(level: number): void {
    for (let last = this.#open.at(-1); last && last.level >= level; last = this.#open.at(-1)) {
      last.entry.endLine = this.#lastLine;
      this.#open.pop();
    }
  }

  open(level: number, name: string, kind: string, line: number): Entry {
    this.close(level);
    const entry = { name, kind, startLine: line, endLine: line, depth: this.#open.length };
    this.entries.push(entry);
    this.#open.push({ level, entry });
    this.extend(line);
    return entry;
  }

  finish(): Entry[] {
    this.close(-Infinity);
    return this.entries;
  }
}
