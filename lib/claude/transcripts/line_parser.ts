/** Parses a line's bytes. Most of a transcript is tools' results, of which only sizes are wanted. */

import { type Buffer, isAscii } from "node:buffer";
import { parseJson } from "../../system/json.ts";
import { parseRow, type Row } from "./rows.ts";

const decoder = new TextDecoder();

/** Within a string the quotes would be escaped, so this can only be a block's own field. */
const RESULT_BLOCK = '"type":"tool_result"';
/** The fields before a row's first block are shorter than this. */
const HEAD_BYTES = 1024;

/**
 * A long result is parsed as Latin-1, a character for each byte. One arrow in it would otherwise make the whole line
 * two-byte text, which takes nearly twice as long.
 */
export function parseLine(line: Buffer): Row | "bookkeeping" | "broken" {
  if (line.length > HEAD_BYTES && !isAscii(line) && line.subarray(0, HEAD_BYTES).includes(RESULT_BLOCK)) {
    const row = parseRow(parseJson(line.toString("latin1")), "latin1");
    if (typeof row === "object" && row.type === "user") return row;
  }
  // The decoder takes off a byte-order mark.
  const json = decoder.decode(line);
  const value = parseJson(json);
  return value === undefined && json.trim() === "" ? "bookkeeping" : parseRow(value, "utf8");
}
