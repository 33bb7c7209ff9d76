/** CSV and TSV: the columns and the number of rows. A first row that may be data is never shown as a header. */

import { counted, type Entry, type Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { isHeader, isMissing, typeOf } from "./csv_header.ts";
import { type CsvRecord, readRecords, type Records, SAMPLE_RECORDS } from "./csv_records.ts";

const DELIMITERS = new Map([[",", "commas"], [", ", "commas"], [";", "semicolons"], ["\t", "tabs"], [
  "|",
  "bars",
]]);
/** The separator is chosen on this much of the text, and the types on this many rows. */
const SAMPLE_LENGTH = 2 ** 18;
const TYPED_ROWS = 30;
const DECLARED_DELIMITER = /^"?sep=(.)"?\r?\n/;

function commonest<T>(values: T[]): { value?: T; count: number } {
  const groups = [...Map.groupBy(values, (value) => value)].sort(([, a], [, b]) => b.length - a.length);
  return { value: groups[0]?.[0], count: groups[0]?.[1].length ?? 0 };
}

/** The one that cuts most records into the same number of cells. Decimal commas can do that too, so a comma yields. */
function chooseDelimiter(opening: string): string {
  const scores = [...DELIMITERS.keys()].filter((delimiter) => opening.includes(delimiter)).map(
    (delimiter) => {
      const { sample } = readRecords(opening, delimiter, (count) => count >= SAMPLE_RECORDS);
      const { value = 1, count } = commonest(
        sample.map(({ cells }) => cells.length).filter((width) => width > 1),
      );
      return { delimiter, score: count + (delimiter.startsWith(",") ? 0 : 0.5) - 1 / value };
    },
  );
  return scores.reduce((best, next) => next.score > best.score ? next : best, { delimiter: ",", score: 0 })
    .delimiter;
}

function filledCells({ cells }: CsvRecord): number {
  return cells.filter(Boolean).length;
}

function describe({ sample, count, lastLine, damage }: Records, delimiter: string): Findings {
  // Titles and remarks above the table fill fewer cells than its rows do.
  const usual = commonest(sample.map(filledCells)).value ?? 0;
  const start = sample.findIndex((record) =>
    filledCells(record) >= Math.max(Math.min(usual, 2), usual * 0.7)
  );
  const first = sample[start];
  if (!first) return { entries: [] };
  const body = sample.slice(start + 1);
  const width = Math.max(
    ...[first, ...body].map(({ cells }) => cells.findLastIndex(Boolean) + 1),
  );
  const types = Array.from({ length: width }, (_, column) => {
    const cells = body.slice(0, TYPED_ROWS).map(({ cells }) => cells[column] ?? "").filter((cell) =>
      !isMissing(cell)
    );
    return commonest(cells.map(typeOf)).value ?? "text";
  });
  const hasHeader = isHeader(first.cells, body);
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
      ...damage.notes,
      `${rows}, ${counted(width, "column")}, separated by ${
        DELIMITERS.get(delimiter) ?? delimiter
      }.${remark}`,
    ],
  };
}

export function scan(text: Text): Findings {
  const { content } = text;
  const delimiter = DECLARED_DELIMITER.exec(content)?.[1] ?? chooseDelimiter(content.slice(0, SAMPLE_LENGTH));
  const records = readRecords(content, delimiter, text.isSpent);
  if (records.isCutShort) text.abandonAfter(records.lastLine);
  return describe(records, delimiter);
}
