/** The evidence check: a finding stands only if its quote is in the file, near the lines that it cites. */

import type { Excerpt } from "./excerpt.ts";
import type { Finding } from "./reply.ts";

/** A shorter quote is found almost anywhere, unless it is a whole line. */
const MIN_QUOTE_CHARACTERS = 8;
const MAX_LINES_OFF = 3;

/** A finding whose quote was found. All but the claim is taken from the file. */
export interface Evidence {
  claim: string;
  name: string;
  startLine: number;
  endLine: number;
  quote: string;
}

/** An excerpt without its white space. `starts` has the offset of each line in `text`, and then the end. */
interface Squeezed {
  excerpt: Excerpt;
  text: string;
  starts: number[];
}

/** A quote's place: its offsets in the squeezed text, and the indexes of its first and last line. */
interface Match {
  from: number;
  to: number;
  first: number;
  last: number;
  linesOff: number;
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}

function squeezeExcerpt(excerpt: Excerpt): Squeezed {
  const lines = excerpt.lines.map(squeeze);
  let offset = 0;
  return { excerpt, text: lines.join(""), starts: [0, ...lines.map(({ length }) => offset += length)] };
}

/** The index of the line that holds the character at `offset`. */
function lineAt(starts: number[], offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? Infinity) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** The occurrence nearest to the cited lines, if it is near enough. */
function nearestMatch(
  { excerpt, text, starts }: Squeezed,
  needle: string,
  cited: Finding,
): Match | undefined {
  const bounds = [cited.startLine, cited.endLine ?? cited.startLine].map((line) => line - excerpt.firstLine);
  const [low, high] = [Math.min(...bounds), Math.max(...bounds)];
  const earliest = (starts[Math.max(0, Math.floor(low) - MAX_LINES_OFF)] ?? text.length) - needle.length;
  const isTiny = [...needle].length < MIN_QUOTE_CHARACTERS;
  let best: Match | undefined;
  for (let from = text.indexOf(needle, earliest); from >= 0; from = text.indexOf(needle, from + 1)) {
    const to = from + needle.length;
    const [first, last] = [lineAt(starts, from), lineAt(starts, to - 1)];
    if (isTiny && (starts[first] !== from || starts[first + 1] !== to)) continue;
    const linesOff = Math.max(0, low - last, first - high);
    if (linesOff < (best?.linesOff ?? MAX_LINES_OFF + 1)) best = { from, to, first, last, linesOff };
    if (first >= high || linesOff === 0) break;
  }
  return best;
}

/** The file's own text of a match. Over several lines it keeps the first one's indentation. */
function textOf({ excerpt, starts }: Squeezed, { from, to, first, last }: Match): string {
  const text = excerpt.lines.slice(first, last + 1).join("\n");
  const skipped = starts[first] ?? 0;
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const start = from === skipped && first < last ? 0 : offsets[from - skipped];
  return text.slice(start, (offsets[to - 1 - skipped] ?? 0) + 1);
}

/** The quote as written, then without the line numbers that a model may have copied from the prompt. */
function needlesOf(quote: string): string[] {
  const needles = [quote, quote.replace(/^ *\d+\t/gm, "")].map(squeeze);
  return [...new Set(needles)].filter((needle) => needle !== "" && needle.isWellFormed());
}

function locate(finding: Finding, file: Squeezed): Evidence | undefined {
  const [match] = needlesOf(finding.quote).flatMap((needle) => nearestMatch(file, needle, finding) ?? []);
  if (!match) return undefined;
  const { name, firstLine } = file.excerpt;
  const lines = { startLine: firstLine + match.first, endLine: firstLine + match.last };
  return { claim: finding.claim, name, ...lines, quote: textOf(file, match) };
}

/** The findings that stand. `pathOf` makes a cited path absolute, as the excerpts' paths are. */
export function checkEvidence(
  findings: Finding[],
  excerpts: Excerpt[],
  pathOf: (cited: string) => string,
): Evidence[] {
  const files = excerpts.map(squeezeExcerpt);
  return findings.flatMap((finding) => {
    const cited = files.filter(({ excerpt }) => excerpt.path === pathOf(finding.path));
    return cited.flatMap((file) => locate(finding, file) ?? []).slice(0, 1);
  });
}
