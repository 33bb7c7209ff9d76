/** How a format is recognised, and what outlines it. Nothing is loaded until it is needed. */

import type { Language } from "./code/language.ts";
import type { Findings } from "./entry.ts";
import type { Text } from "./text.ts";

type Scanner = (text: Text) => Findings | Promise<Findings>;

export interface Format {
  /** In lower case, separated by spaces. */
  extensions: string;
  /** Where formats share an extension, the first wins that has no such pattern or whose pattern is in the text. */
  confirm?: RegExp;
  /** Well-known file names, in lower case. */
  names?: RegExp;
  /** The programs that a `#!` line may name, separated by spaces. */
  interpreters?: string;
  /** How a file starts whose name says nothing. */
  opening?: RegExp;
  load(): Promise<Language | Scanner>;
}
