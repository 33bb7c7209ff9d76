/** Tells a table's header from a first row of data. In doubt it is data, since a row may hold a password. */

import type { CsvRecord } from "./csv_records.ts";

const CELL_TYPES: [string, RegExp][] = [
  [
    "date",
    /^(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?:[T ]\d.*)?|\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9} \d\d?,? \d{4})$/,
  ],
  ["number", /^[-+−(]?[$€£]?[-+]?[.,]?\d[\d.,'\s]*(?:e[-+]?\d+)?[%$€£)]?$/i],
  ["boolean", /^(?:true|false)$/i],
  ["email", /^[^\s@]+@[^\s@]+$/],
  ["url", /^[a-z]+:\/\//],
];
const MISSING = /^(?:|-+|\?+|#?n\/?a|\\N|null|nil|none|nan|unknown|missing|pending|tb[ad])$/i;
/** Where every column is text, only words like these tell a header from a first row of data. */
const HEADER_WORD =
  /^(?:id|name|title|type|key|value|code|description|text|label|category|status|e?mail|e|user(?:name)?|login|password|role|city|country|state|region|address|phone|company|url|path|file|source|target|comment|note|question|answer|language|word|date|first|last|full)s?$/;
/** No first row of data starts with one of these. */
const FIRST_HEADER = /^(?:id|name|key|code|title)$/i;
const MAX_NAME_LENGTH = 200;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

export function typeOf(cell: string): string {
  return CELL_TYPES.find(([, pattern]) => pattern.test(cell.slice(0, MAX_NAME_LENGTH)))?.[0] ?? "text";
}

/** `Last name` and `shop_city`, but not `Kansas City`. */
function isUsualName(cell: string): boolean {
  const words = cell.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase().split(/[ _-]/);
  const isIdentifier = /^[A-Za-z_]+$/.test(cell);
  return (isIdentifier ? words.slice(-1) : words).every((word) => HEADER_WORD.test(word));
}

/** How strongly a cell speaks for a header, given the cells below it. Two in all are enough. */
function evidence(cell: string, below: string[]): number {
  if (isMissing(cell)) return 0;
  const types = below.filter((each) => !isMissing(each)).map(typeOf);
  const isTyped = types.length > 0 && types.filter((type) => type === "text").length <= types.length / 10;
  // A login can stand above addresses, and a code such as `A12` above numbers.
  const isPlain = !/\d/.test(cell) && !types.includes("email") && !types.includes("url");
  return (isTyped ? 1 + Number(isPlain) : 0) + Number(isUsualName(cell) && !below.some(isUsualName));
}

export function isHeader(cells: string[], body: CsvRecord[]): boolean {
  const below = (column: number): string[] => body.map((row) => row.cells[column] ?? "");
  const isYear = (cell: string): boolean => /^(?:19|20)\d\d$/.test(cell);
  const hasYears = cells.filter(isYear).length > 2;
  const isName = (cell: string, column: number): boolean =>
    !cell || (hasYears && isYear(cell)) ||
    (typeOf(cell) === "text" && cell.length <= MAX_NAME_LENGTH &&
      below(column).filter((each) => each === cell).length <= body.length / 20);
  let sum = Number(FIRST_HEADER.test(cells[0] ?? ""));
  return cells.every(isName) && cells.some((cell, column) => (sum += evidence(cell, below(column))) >= 2);
}
