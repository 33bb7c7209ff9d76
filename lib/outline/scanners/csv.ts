/** CSV and TSV: the columns and the number of rows. A first row that may be data is never shown as a header. */

import { counted, type Entry, type Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { type CsvRecord, RecordReader } from "./csv_records.ts";

const DELIMITERS = new Map([[",", "commas"], [";", "semicolons"], ["\t", "tabs"], ["|", "bars"]]);
const SAMPLE_RECORDS = 200;
const DECLARED_DELIMITER = /^"?sep=(.)"?\r?\n/;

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
const MISSING = /^(?:|-|n\/?a|null|none|nan)$/i;
/** Where every column is text, only words like these tell a header from a first row of data. */
const HEADER_WORD =
  /(?:^|[^a-z])(?:id|name|title|type|key|value|code|description|text|label|category|status|e-?mail|user(?:name)?|password|city|country|state|address|url|path|file|source|target|comment|notes?|question|answer|language|word|date|first|last)s?(?:$|[^a-z])/;

function typeOf(cell: string): string {
  return CELL_TYPES.find(([, pattern]) => pattern.test(cell.slice(0, 60)))?.[0] ?? "text";
}

function commonest<T>(values: T[]): { value?: T; count: number } {
  const groups = [...Map.groupBy(values, (value) => value)].sort(([, a], [, b]) => b.length - a.length);
  return { value: groups[0]?.[0], count: groups[0]?.[1].length ?? 0 };
}

function sampleOf(chunk: string, delimiter: string): CsvRecord[] {
  const reader = new RecordReader(delimiter, SAMPLE_RECORDS);
  reader.write(`${chunk}\n`);
  return reader.sample;
}

/** The one that cuts most records into the same number of cells. Decimal commas can do that too, so a comma yields. */
function chooseDelimiter(chunk: string): string {
  const scores = [...DELIMITERS.keys()].map((delimiter) => {
    const widths = sampleOf(chunk, delimiter).map(({ cells }) => cells.length);
    const { value = 1, count } = commonest(widths.filter((width) => width > 1));
    return { delimiter, score: count + (delimiter === "," ? 0 : 0.5) - 1 / value };
  });
  return scores.reduce((best, next) => next.score > Math.max(0, best.score) ? next : best).delimiter;
}

function isHeader(cells: string[], types: string[], body: CsvRecord[]): boolean {
  const isYear = (cell: string): boolean => /^(?:19|20)\d\d$/.test(cell);
  const hasYears = cells.filter(isYear).length > 2;
  const isName = (cell: string, column: number): boolean =>
    !cell || (hasYears && isYear(cell)) ||
    (typeOf(cell) === "text" && cell.length <= 200 &&
      body.filter((row) => row.cells[column] === cell).length <= body.length / 20);
  if (!cells.every(isName)) return false;
  return cells.some((cell, column) =>
    (types[column] !== "text" && !MISSING.test(cell)) ||
    (!/\d/.test(cell) && HEADER_WORD.test(cell.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase()))
  );
}

function filledCells({ cells }: CsvRecord): number {
  return cells.filter(Boolean).length;
}

function describe({ sample, count, lastLine, delimiter }: RecordReader): Findings {
  // Titles and remarks above the table fill fewer cells than its rows do.
  const usual = commonest(sample.map(filledCells)).value ?? 0;
  const start = sample.findIndex((record) =>
    filledCells(record) >= Math.max(Math.min(usual, 2), usual * 0.7)
  );
  const first = sample[start];
  if (!first) return { entries: [] };
  const body = sample.slice(start + 1);
  const width = Math.max(
    ...[first, ...body.slice(0, 5)].map(({ cells }) => cells.findLastIndex(Boolean) + 1),
  );
  const types = Array.from({ length: width }, (_, column) => {
    const cells = body.slice(0, 30).map(({ cells }) => cells[column] ?? "").filter((cell) =>
      !MISSING.test(cell)
    );
    return commonest(cells.map(typeOf)).value ?? "text";
  });
  const hasHeader = isHeader(first.cells, types, body);
  const rows = counted(count - start - Number(hasHeader), "row");
  const entries = types.map((type, column): Entry => ({
    name: (hasHeader && first.cells[column]) || `column ${column + 1}`,
    kind: "column",
    startLine: first.startLine,
    endLine: first.startLine,
    depth: 0,
    detail: `: ${type}`,
  }));
  const startLine = (hasHeader ? body[0] : first)?.startLine;
  if (startLine) entries.push({ name: rows, kind: "rows", startLine, endLine: lastLine, depth: 0 });
  const remark = hasHeader ? "" : " The first row may be data, so it is not shown.";
  return {
    entries,
    notes: [
      `${rows}, ${counted(width, "column")}, separated by ${
        DELIMITERS.get(delimiter) ?? delimiter
      }.${remark}`,
    ],
  };
}

export function scan(text: Text): Findings {
  let reader: RecordReader | undefined;
  for (const chunk of text.chunks()) {
    reader ??= new RecordReader(
      DECLARED_DELIMITER.exec(chunk)?.[1] ?? chooseDelimiter(chunk),
      SAMPLE_RECORDS,
    );
    reader.write(chunk);
  }
  reader?.write("\n");
  return reader ? describe(reader) : { entries: [] };
}
