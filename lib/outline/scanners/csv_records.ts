/** The records of delimited text, by Papa Parse. A quote that is never closed costs only its own line. */

// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { Damage } from "./damage.ts";

export interface CsvRecord {
  cells: string[];
  startLine: number;
}

export interface Records {
  /** The first few. */
  sample: CsvRecord[];
  /** A record with no text in any cell is not counted. */
  count: number;
  lastLine: number;
  isCutShort: boolean;
  damage: Damage;
}

export const SAMPLE_RECORDS = 200;
/** Each stray quote means parsing again from the next line. After this many, quotes are taken for plain characters. */
const MAX_STRAY_QUOTES = 20;

/** Reads until `isEnough` says so, which is asked after each record. */
export function readRecords(
  content: string,
  delimiter: string,
  isEnough: (count: number) => boolean,
): Records {
  const records: Records = { sample: [], count: 0, lastLine: 0, isCutShort: false, damage: new Damage() };
  const input = content.replaceAll("\r", "\n");
  let offset = 0;
  let line = 1;
  let lineEnd = content.indexOf("\n");

  const add = (cells: string[], end: number): void => {
    const startLine = line;
    for (; lineEnd >= 0 && lineEnd < end; line++) lineEnd = content.indexOf("\n", lineEnd + 1);
    offset = end;
    if (!cells.some((cell) => cell.trim())) return;
    if (records.count++ < SAMPLE_RECORDS) {
      records.sample.push({ cells: cells.map((cell) => cell.trim()), startLine });
    }
    records.lastLine = content[end - 1] === "\n" ? line - 1 : line;
    records.isCutShort = end < input.length && isEnough(records.count);
  };

  for (let strays = 0; offset < input.length && !records.isCutShort && strays <= MAX_STRAY_QUOTES; strays++) {
    const base = offset;
    Papa.parse<string[]>(input.slice(base), {
      delimiter,
      newline: "\n",
      fastMode: strays === MAX_STRAY_QUOTES || undefined,
      step({ data, errors, meta }, parser): void {
        if (errors.length > 0) {
          const end = input.indexOf("\n", offset) + 1 || input.length;
          records.damage.unclosed("quote", line);
          add(input.slice(offset, end).split(delimiter), end);
        } else add(data, Math.min(input.length, base + meta.cursor));
        if (errors.length > 0 || records.isCutShort) parser.abort();
      },
    });
  }
  return records;
}
