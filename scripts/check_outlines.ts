/**
 * `deno run -A scripts/check_outlines.ts FOLDER [OTHER_AUTOMODE]`: holds the outline of every file in a folder against
 * the file. Ranges are checked as the readers give them, before `settle` makes them nest, and even parts do not count as dividing. With another executable,
 * the sizes of the outlines are compared. What fails is listed first.
 */

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { scanCode } from "../lib/outline/code/scan.ts";
import { detectFormat } from "../lib/outline/detect.ts";
import type { Entry } from "../lib/outline/entry.ts";
import { FORMATS } from "../lib/outline/formats.ts";
import { outline } from "../lib/outline/outline.ts";
import { longestStretch } from "../lib/outline/parts.ts";
import { renderOutline } from "../lib/outline/render.ts";
import { Text } from "../lib/outline/text.ts";
import { bytesSource } from "../lib/system/byte_source.ts";
import { median, printTable } from "./bench/measure.ts";
import { outputOf } from "./process.ts";

/** Entries of these kinds have a name that is not taken from the text. */
const UNNAMED_KIND = /^(?:part|comment|imports|items?|document|record|rows|span|errors|column)$/;
const UNNAMED = /^[([]|^(?:Companion|default)$/;

interface Result {
  language: string;
  definitions: number;
  misplaced: number;
  isUndivided: boolean;
  bytes: number;
  otherBytes: number;
}

/** Whether the entry lies inside its parent and after its neighbour, and its lines hold each word of its name. */
function misplacedIn(entries: Entry[], lines: string[]): Entry[] {
  const ancestors: Entry[] = [];
  return entries.filter((entry) => {
    const { name, startLine, endLine, depth } = entry;
    const [parent, previous] = [ancestors[depth - 1], ancestors[depth]];
    ancestors.splice(depth, Infinity, entry);
    const nests = startLine >= (previous?.endLine ?? parent?.startLine ?? 1) &&
      endLine <= (parent?.endLine ?? lines.length);
    const text = lines.slice(startLine - 1, endLine).join("\n").toLowerCase();
    return isNamed(entry) &&
      !(nests && (name.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).every((word) => text.includes(word)));
  });
}

function isNamed({ name, kind }: Entry): boolean {
  return !UNNAMED_KIND.test(kind) && !UNNAMED.test(name);
}

async function check(path: string, other: string | undefined): Promise<Result> {
  const source = bytesSource(readFileSync(path), path);
  const text = new Text(source, () => false);
  const language = detectFormat(path, text.content);
  const reader = await FORMATS[language]?.load();
  if (!reader) throw new Error(`there is no language called "${language}"`);
  const { entries } = typeof reader === "function" ? await reader(text) : await scanCode(text, reader);
  const whole = await outline(source);
  const misplaced = misplacedIn(entries, text.content.split("\n"));
  for (const { name, kind, startLine, endLine } of misplaced.slice(0, 5)) {
    console.log(`misplaced: ${path}:${startLine}-${endLine} ${kind} ${JSON.stringify(name.slice(0, 80))}`);
  }
  const { startLine, endLine } = longestStretch(entries, { startLine: 1, endLine: whole.lines });
  const stretch = endLine - startLine + 1;
  const isUndivided = 2 * stretch > whole.lines;
  if (isUndivided) console.log(`undivided: ${path}, ${stretch} of ${whole.lines} lines`);
  const size = (shown: string): number => new TextEncoder().encode(shown).length;
  return {
    language,
    definitions: entries.filter(isNamed).length,
    misplaced: misplaced.length,
    isUndivided,
    bytes: size(renderOutline(whole)),
    otherBytes: other ? size(await outputOf([other, "outline", path])) : NaN,
  };
}

function rowOf(title: string, results: Result[]): (string | number)[] {
  const sum = (count: (result: Result) => number): number =>
    results.reduce((total, each) => total + count(each), 0);
  return [
    title,
    results.length,
    sum(({ definitions }) => definitions),
    sum(({ misplaced }) => misplaced),
    sum(({ isUndivided }) => Number(isUndivided)),
    Math.round(median(results.map(({ bytes }) => bytes))),
    Math.round(median(results.map(({ otherBytes }) => otherBytes))),
  ];
}

const [folder, other] = Deno.args;
if (!folder) throw new Error("Name a folder, and if you like another automode to compare with.");
const results: Result[] = [];
for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
  const path = join(folder, name);
  if (statSync(path).isFile()) results.push(await check(path, other));
}
const byLanguage = [...Map.groupBy(results, ({ language }) => language)].map(([name, group]) =>
  rowOf(name, group)
);
printTable(
  `Outlines of ${folder}`,
  ["Format", "Files", "Named entries", "Misplaced", "Undivided files", "Median bytes", "The other's"],
  [...byLanguage.sort(), rowOf("All", results)],
);
