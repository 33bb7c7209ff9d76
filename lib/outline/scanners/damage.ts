/** Keeps the first thing that a file opens and never closes, for the outline to say. */

export class Damage {
  readonly notes: string[] = [];

  /** `what` is a quote, a bracket or the like. */
  unclosed(what: string, line: number): void {
    this.notes[0] ??= `Damaged: the ${what} on line ${line} is not closed, so what follows may be misread.`;
  }
}
