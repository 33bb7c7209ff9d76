/** What may be sent to a person's terminal. */

import { isatty } from "node:tty";

/** Whether stdout takes colour: a terminal, and not one that has opted out. */
export function usesColour(): boolean {
  return isatty(1) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** One line with no control or direction-override characters: a file's name can hold escape sequences. */
export function printable(text: string): string {
  return text.replace(/\s*\n\s*/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}
