/** What may be sent to a person's terminal. */

import { isatty } from "node:tty";
import { printable } from "./printable.ts";

const MAX_COLUMN_WIDTH = 28;

/** Whether stdout takes colour: a terminal, and not one that has opted out. */
export function usesColour(): boolean {
  return isatty(1) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

export { printable };

/** A line for each row, with the cells lined up. One long cell does not push the other rows out. */
export function columns(rows: string[][]): string[] {
  const widthOf = (column: number): number =>
    rows.reduce((width, row) => Math.max(width, Math.min(row[column]?.length ?? 0, MAX_COLUMN_WIDTH)), 0);
  const widths = (rows[0] ?? []).map((_, column) => widthOf(column));
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ").trimEnd());
}

/** Printable lines, broken at spaces. A word that is longer than `width` stays whole. */
export function wrap(text: string, width: number): string[] {
  return printable(text).match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? [];
}
