/** Reading a JSON file that a person keeps by hand. */

import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { isJsonObject } from "./json.ts";

/** The parser stumbles on a byte-order mark. A space in its place keeps every offset. */
export function parsable(text: string): string {
  return text.replace(/^\ufeff/, " ");
}

/** The object in `text`, comments and trailing commas allowed. Blank text is an empty object. */
export function parseDocument(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value: unknown = parse(parsable(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new Error(`not valid JSON (${cause} on line ${line})`);
  }
  if (value !== undefined && !isJsonObject(value)) throw new Error("not a JSON object");
  return value ?? {};
}
