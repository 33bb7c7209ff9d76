/** Reading a JSON file that a person keeps by hand. */

import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { isJsonObject } from "./json.ts";

/** The parser stumbles on a byte-order mark. A space in its place keeps every offset. */
export function parsable(text: string): string {
  return text.replace(/^\ufeff/, " ");
}

/** automode's own files may hold comments and trailing commas. Claude Code ignores a file of its own that does. */
export type Dialect = "lenient" | "strict";

/** The object in `text`. Blank text is an empty object. */
export function parseDocument(text: string, dialect: Dialect): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value: unknown = parse(parsable(text), errors, {
    allowEmptyContent: true,
    allowTrailingComma: dialect === "lenient",
    disallowComments: dialect === "strict",
  });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new Error(`not valid JSON (${cause} on line ${line})`);
  }
  if (value !== undefined && !isJsonObject(value)) throw new Error("not a JSON object");
  return value ?? {};
}
