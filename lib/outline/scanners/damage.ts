/** Keeps the first damage that a scanner meets, for the outline to say. */

export class Damage {
  readonly notes: string[] = [];

  /** `fault` is a clause that names its line. */
  report(fault: string): void {
    this.notes[0] ??= `Damaged: ${fault}, so what follows may be misread.`;
  }

  /** `what` is a quote, a bracket or the like. */
  unclosed(what: string, line: number): void {
    this.report(`the ${what} on line ${line} is not closed`);
  }
}
