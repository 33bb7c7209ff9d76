/** reStructuredText: a title's level is the order in which its style of underline first appears. */

import type { Findings } from "../entry.ts";
import type { Line, Text } from "../text.ts";
import { Sections } from "./sections.ts";

const RULE = /^([=\-~^"'`#*+_.:])\1+\s*$/;

interface SeenLine extends Line {
  /** The last line before it that is not blank. */
  lastFilled: number;
}

/** Finds underlined titles in lines given one by one. Its sections have levels below zero. */
export class UnderlinedTitles {
  readonly #styles: string[] = [];
  /** The lines since the last blank one or title, as long as they could still start a title. */
  #block: SeenLine[] | undefined = [];
  #lastFilled = 0;

  constructor(readonly sections: Sections) {}

  read(line: Line): void {
    if (line.text.trim() === "") {
      this.#block = [];
      return;
    }
    if (this.#block && this.#opensSection(this.#block, line.text.trimEnd())) this.#block = [];
    else if (this.#block && this.#block.length < 2) {
      this.#block.push({ ...line, lastFilled: this.#lastFilled });
    } else this.#block = undefined;
    this.#lastFilled = line.number;
  }

  #opensSection([first, second]: SeenLine[], underline: string): boolean {
    const title = (second ?? first)?.text ?? "";
    if (!first || !RULE.test(underline) || RULE.test(title)) return false;
    if (second ? first.text.trimEnd() !== underline : /^\s/.test(title)) return false;
    if (underline.length < Math.min(4, title.trim().length)) return false;
    const style = underline.charAt(0) + (second ? " with overline" : "");
    if (!this.#styles.includes(style)) this.#styles.push(style);
    this.sections.extend(first.lastFilled);
    this.sections.open(this.#styles.indexOf(style) - 100, title.trim(), "section", first.number);
    return true;
  }
}

const DIRECTIVE =
  /^( *)\.\. +(?:\w+:)?(?:auto)?(function|class|method|module|exception|data|attribute):: +([\w.:]+)/;

export function scan(text: Text): Findings {
  const sections = new Sections();
  const titles = new UnderlinedTitles(sections);
  for (const line of text.lines()) {
    titles.read(line);
    const indent = line.text.search(/\S/);
    if (indent < 0) continue;
    sections.close(indent);
    const [, , kind = "", name] = DIRECTIVE.exec(line.text) ?? [];
    if (name) sections.open(indent, name, kind, line.number);
    sections.extend(line.number);
    if (sections.isFull) break;
  }
  return { entries: sections.finish() };
}
