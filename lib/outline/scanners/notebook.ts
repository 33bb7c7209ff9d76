/** A Jupyter notebook: the headings of its text cells and the definitions in its code cells. No output is shown. */

import { bytesSource } from "../../system/byte_source.ts";
import { formatCalled } from "../detect.ts";
import { counted, type Entry, type Findings } from "../entry.ts";
import { outline } from "../outline.ts";
import type { Text } from "../text.ts";
import { scanJson } from "./json.ts";
import { headingsIn } from "./markdown.ts";
import { type Cell, Notebook } from "./notebook_cells.ts";
import { Sections } from "./sections.ts";

const DEFINITION = /^(?:function|method|class|struct|interface|trait|enum|type|module|macro)$/;
/** IPython's orders to itself and to the shell. */
const MAGIC = /^(\s*)(?:[\w, ]+= *)?[%!](?![ =]).*/;
/** Below the level of any heading. */
const CODE_LEVEL = 10;

/** The definitions in each cell, with the file's lines. The cells are read as one program, which is quicker. */
async function definitionsIn(
  { cells, language }: Notebook,
): Promise<[Map<Cell | undefined, Entry[]>, string[]]> {
  const lines = cells.filter(({ type, source }) =>
    type === "code" && !/^%%(?!time|capture)/.test(source[0]?.text ?? "")
  )
    .flatMap((cell) => cell.source.map((line) => ({ ...line, cell })));
  const code = lines.map(({ text }) => text.replace(MAGIC, "$1pass")).join("\n");
  if (!code.trim()) return [new Map(), []];
  const source = bytesSource(new TextEncoder().encode(code), "cells");
  const { entries, notes } = await outline(source, formatCalled(language) ?? "text");
  const found = entries.filter(({ kind }) => DEFINITION.test(kind));
  const byCell = Map.groupBy(found, ({ startLine }) => lines[startLine - 1]?.cell);
  for (const entry of found) {
    entry.startLine = lines[entry.startLine - 1]?.number ?? 0;
    entry.endLine = lines[entry.endLine - 1]?.number ?? 0;
  }
  return [byCell, notes.length > 0 ? ["Not all of the code was parsed, so definitions may be missing."] : []];
}

export async function scan(text: Text): Promise<Findings> {
  const notebook = new Notebook(text);
  const { cells } = notebook;
  if (cells.length === 0) return scanJson(text);
  const [definitions, notes] = await definitionsIn(notebook);
  const sections = new Sections();
  const ends = new Map<Entry, number>();

  cells.forEach((cell, position) => {
    const detail = `: cell ${position}`;
    const headings = cell.type === "markdown" ? headingsIn(cell.source.map((line) => line.text)) : [];
    for (const { level, title, index } of headings) {
      const previous = cell.source[index - 1];
      if (previous) sections.extend(previous.number);
      const line = previous ? cell.source[index]?.number ?? 0 : cell.startLine;
      sections.open(level, title, "section", line).detail = detail;
    }
    // A cell that is under no heading would otherwise have no range.
    const isLoose = !sections.current;
    if (isLoose) sections.open(CODE_LEVEL - 1, `cell ${position}`, "cell", cell.startLine);
    for (const { name, kind, startLine, endLine, depth } of definitions.get(cell) ?? []) {
      const entry = sections.open(CODE_LEVEL + depth, name, kind, startLine);
      if (depth === 0 && !isLoose) entry.detail = detail;
      ends.set(entry, Math.min(endLine, cell.endLine));
    }
    sections.close(CODE_LEVEL);
    sections.extend(cell.endLine);
    sections.close(CODE_LEVEL - 1);
  });
  const entries = sections.finish().map((entry) => ({ ...entry, endLine: ends.get(entry) ?? entry.endLine }));
  const damage = text.isRead && !notebook.isComplete
    ? ["Damaged: its brackets do not match, so cells may be missing."]
    : [];
  return { entries, notes: [...damage, ...notes, `${counted(cells.length, "cell")}, numbered from 0.`] };
}
