/** The evidence check: a finding stands only if its quote is in the file, near the lines that it cites. */

import type { Excerpt } from "./excerpt.ts";
import { foldLine, withoutClosingPunctuation } from "./folding.ts";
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
  /** The whole lines that the quote touches. */
  text: string;
  /** Where the quote lies in `text`. */
  from: number;
  to: number;
}

type Fold = (line: string) => string;

/** An excerpt, folded and without its white space. */
interface Squeezed {
  excerpt: Excerpt;
  fold: Fold;
  text: string;
  /** The offset of each line in `text`, and then the end. */
  starts: number[];
  /** The offsets at which white space or a line's end was taken out. */
  gaps: Set<number>;
}

interface Needle {
  text: string;
  /** It has lost its closing punctuation, and `= 7;` must not match `= 70`. */
  mustEndWord: boolean;
}

/** A quote's place: its offsets in the squeezed text, and the indexes of its first and last line. */
interface Match {
  from: number;
  to: number;
  first: number;
  last: number;
  linesOff: number;
}

const asWritten: Fold = (line) => line;

function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}

function squeezeExcerpt(excerpt: Excerpt, fold: Fold): Squeezed {
  const squeezed = { excerpt, fold, text: "", starts: [0], gaps: new Set<number>() };
  for (const line of excerpt.lines) {
    for (const word of fold(line).split(/\s+/)) squeezed.gaps.add((squeezed.text += word).length);
    squeezed.starts.push(squeezed.text.length);
  }
  return squeezed;
}

/** The greatest number from 0 to `limit` for which `holds`, which is true up to some point and false beyond. */
function lastWhere(limit: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, limit + 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** The occurrence nearest to the cited lines, if it is near enough. */
function nearestMatch(
  { excerpt, text, starts, gaps }: Squeezed,
  { text: needle, mustEndWord }: Needle,
  cited: Finding,
): Match | undefined {
  const lineAt = (offset: number): number =>
    lastWhere(starts.length - 2, (line) => (starts[line] ?? 0) <= offset);
  const bounds = [cited.startLine, cited.endLine ?? cited.startLine].map((line) => line - excerpt.firstLine);
  const [low, high] = [Math.min(...bounds), Math.max(...bounds)];
  const earliest = (starts[Math.max(0, Math.floor(low) - MAX_LINES_OFF)] ?? text.length) - needle.length;
  const isTiny = [...needle].length < MIN_QUOTE_CHARACTERS;
  let best: Match | undefined;
  for (let from = text.indexOf(needle, earliest); from >= 0; from = text.indexOf(needle, from + 1)) {
    const to = from + needle.length;
    if (mustEndWord && !gaps.has(to) && /^\w\w$/.test(text.slice(to - 1, to + 1))) continue;
    const [first, last] = [lineAt(from), lineAt(to - 1)];
    if (isTiny && (starts[first] !== from || starts[first + 1] !== to)) continue;
    const linesOff = Math.max(0, low - last, first - high);
    if (linesOff < (best?.linesOff ?? MAX_LINES_OFF + 1)) best = { from, to, first, last, linesOff };
    if (first >= high || linesOff === 0) break;
  }
  return best;
}

/** The quote as written, and without the line numbers that a model may have copied from the prompt. */
function needlesOf(quote: string, fold: Fold): Needle[] {
  return [...new Set([quote, quote.replace(/^ *\d+\t/gm, "")])].flatMap((spelling) => {
    const text = squeeze(spelling.split("\n").map(fold).join(""));
    const open = fold === asWritten ? text : withoutClosingPunctuation(text);
    return [{ text, mustEndWord: false }, ...open === text ? [] : [{ text: open, mustEndWord: true }]];
  }).filter(({ text }) => text !== "" && text.isWellFormed());
}

function evidenceOf(claim: string, { excerpt, fold, starts }: Squeezed, match: Match): Evidence {
  const { name, firstLine, lines } = excerpt;
  const { first, last } = match;
  /** From an offset in the squeezed text to one in its line. */
  const columnOf = (index: number, offset: number): number => {
    const [line, before] = [lines[index] ?? "", offset - (starts[index] ?? 0)];
    return lastWhere(line.length, (length) => squeeze(fold(line.slice(0, length))).length <= before);
  };
  const text = lines.slice(first, last + 1).join("\n");
  const [from, to] = [columnOf(first, match.from), text.lastIndexOf("\n") + 1 + columnOf(last, match.to)];
  return { claim, name, startLine: firstLine + first, endLine: firstLine + last, text, from, to };
}

/** Of equally near matches the first counts, so an exact one beats a folded one. */
function locate(finding: Finding, files: Squeezed[]): Evidence | undefined {
  const [best] = files.flatMap((file) =>
    needlesOf(finding.quote, file.fold).flatMap((needle) => nearestMatch(file, needle, finding) ?? [])
      .map((match) => ({ file, match }))
  ).sort((a, b) => a.match.linesOff - b.match.linesOff);
  return best && evidenceOf(finding.claim, best.file, best.match);
}

/** The findings that stand. `pathOf` makes a cited path absolute, as the excerpts' paths are. */
export function checkEvidence(
  findings: Finding[],
  excerpts: Excerpt[],
  pathOf: (cited: string) => string,
): Evidence[] {
  const files = [asWritten, foldLine].flatMap((fold) => excerpts.map((one) => squeezeExcerpt(one, fold)));
  return findings.flatMap((finding) =>
    locate(finding, files.filter(({ excerpt }) => excerpt.path === pathOf(finding.path))) ?? []
  );
}
