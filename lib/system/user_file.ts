/** A file that belongs to the person: it keeps its mode, its owner's link to it, and all that an edit leaves alone. */

import { isUtf8 } from "node:buffer";
import { accessSync, constants, lstatSync, mkdirSync, readlinkSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { errorMessage } from "./errors.ts";
import { readBytesIfPresent, realPathOf, replaceFile } from "./files.ts";
import { type Dialect, parseDocument } from "./json_document.ts";

const NEW_FILE_MODE = 0o644;

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** A link may point at a file that is yet to be made. */
function targetOf(path: string): string {
  return realPathOf(path) ?? (isLink(path) ? resolve(dirname(path), readlinkSync(path)) : path);
}

/** The text of a JSON file that is about to be edited, or undefined if it is missing. Refuses one it cannot keep. */
export function readEditableJson(path: string, dialect: Dialect): string | undefined {
  try {
    const bytes = readBytesIfPresent(path);
    // It is written back in UTF-8, with its byte-order mark if it has one.
    if (bytes && (!isUtf8(bytes) || bytes.includes(0))) {
      throw new Error("it is not UTF-8, so save it as that");
    }
    const text = bytes?.toString();
    parseDocument(text ?? "", dialect);
    return text;
  } catch (error) {
    throw new Error(
      `cannot edit ${path}: ${errorMessage(error)}. Nothing was changed; mend the file and try again.`,
    );
  }
}

export function writeUserFile(path: string, text: string): void {
  try {
    const target = targetOf(path);
    const mode = statSync(target, { throwIfNoEntry: false })?.mode;
    // A rename would get past a read-only file, which the person may have made so on purpose.
    if (mode !== undefined) accessSync(target, constants.W_OK);
    mkdirSync(dirname(target), { recursive: true });
    replaceFile(target, text, { mode: (mode ?? NEW_FILE_MODE) & 0o7777 });
  } catch (error) {
    throw new Error(`cannot write ${path}: ${errorMessage(error)}. Check its permissions and try again.`);
  }
}
