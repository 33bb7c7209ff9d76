/** Counts the records of delimited text that comes in pieces, and keeps the cells of the first few. */

export interface CsvRecord {
  cells: string[];
  startLine: number;
}

const MAX_CELLS = 2000;
const MAX_CELL_LENGTH = 300;

/** A record with no text in any cell is not counted. */
export class RecordReader {
  readonly sample: CsvRecord[] = [];
  count = 0;
  lastLine = 0;
  #line = 1;
  #record: CsvRecord = { cells: [], startLine: 1 };
  #cell = "";
  #hasText = false;
  /** A quote opens a cell only at its start, or straight after a closing quote, where the two stand for one. */
  #state: "start" | "bare" | "quoted" | "closed" = "start";

  constructor(readonly delimiter: string, readonly sampleSize: number) {}

  write(chunk: string): void {
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk.charAt(at);
      if (character === '"' && this.#state !== "bare") {
        if (this.#state === "closed") this.#add(character);
        this.#state = this.#state === "quoted" ? "closed" : "quoted";
      } else if (this.#state === "quoted") this.#add(character);
      else if (character === this.delimiter) this.#endCell();
      else if (character === "\n" || character === "\r") this.#endRecord(character);
      else if (character !== " " || this.#state !== "start") {
        this.#state = "bare";
        this.#add(character);
      }
      if (character === "\n") this.#line++;
    }
  }

  #add(character: string): void {
    this.#hasText = true;
    if (this.count < this.sampleSize && this.#cell.length < MAX_CELL_LENGTH) this.#cell += character;
  }

  #endCell(): void {
    const { cells } = this.#record;
    if (this.count < this.sampleSize && cells.length < MAX_CELLS) cells.push(this.#cell.trim());
    this.#cell = "";
    this.#state = "start";
  }

  #endRecord(ending: string): void {
    this.#endCell();
    if (this.#hasText) {
      if (this.count++ < this.sampleSize) this.sample.push(this.#record);
      this.lastLine = this.#line;
    }
    this.#hasText = false;
    this.#record = { cells: [], startLine: this.#line + Number(ending === "\n") };
  }
}
