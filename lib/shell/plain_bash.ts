/**
 * Bash that needs no parser: literal words, joined into pipelines and chains on one line. Most lookups are such,
 * and loading the parser is a tenth of a hook's time. Anything else is left to `bash.ts`, which has the last word:
 * a property test holds the two to the same answer.
 */

import { Cursor } from "./cursor.ts";
import { isLookup, MAX_COMMAND_LENGTH } from "./programs.ts";

const SPACES = / */y;
/** Inside double quotes, a backslash before an ordinary character stands for itself. */
const WORD = /(?:[\w@%+=:,./*?~^-]|'[^']*'|"(?:[^"$`\\]|\\[^"$`\\\n])*")+(?=[ |;&]|$)/y;
const QUOTED = /'([^']*)'|"([^"]*)"/g;
const HARMLESS_REDIRECT = /(?:2>&1|2?>\/dev\/null)(?=[ |;&]|$)/y;
const JOINT = /&&|\|\|?|;/y;

/** Takes one command's words, up to whatever is not one. */
function takeWords(cursor: Cursor): string[] {
  const words: string[] = [];
  for (;;) {
    cursor.take(SPACES);
    const word = cursor.take(WORD);
    if (word !== undefined) words.push(word.replace(QUOTED, "$1$2"));
    else if (cursor.atEnd || !cursor.take(HARMLESS_REDIRECT)) return words;
  }
}

/** Assignments have a syntax of their own. */
function isPlainCommand([name]: string[]): boolean {
  return name !== undefined && name !== "export" && !name.includes("=");
}

/** Undefined when the command is not plain. */
export function plainBashOnlyReads(command: string): boolean | undefined {
  if (command.length > MAX_COMMAND_LENGTH) return undefined;
  const cursor = new Cursor(command);
  const members = [takeWords(cursor)];
  while (cursor.take(JOINT)) members.push(takeWords(cursor));
  return cursor.atEnd && members.every(isPlainCommand) ? isLookup({ members, nested: [] }) : undefined;
}
