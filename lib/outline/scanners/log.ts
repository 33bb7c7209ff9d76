/** A log: the time that each stretch covers, and where the errors cluster. No message is shown. */

import { counted, type Entry, ESCAPE_SEQUENCE, type Findings, MAX_ENTRIES } from "../entry.ts";
import type { Text } from "../text.ts";
import { TIMESTAMP } from "./timestamp.ts";

const ERROR =
  /\b(?:ERROR|ERR|FATAL|CRIT(?:ICAL)?|SEVERE|PANIC|EMERG|FAIL(?:ED|URE)?)\b|\b(?:[Ee]rror|[Ff]atal|panic)(?::|\]|\[| TS\d)|(?:level|severity)"?[=:] ?"?(?:error|fatal|crit|panic|[56]0\b)|(?:Exception|Error)(?::|$)|^Traceback |^[EF]\d{4} |HTTP\/[\d.]+" 5\d\d /;
/** A line that gives itself a lower level is no error, whatever its message says. */
const LOWER_LEVEL = /\b(?:INFO|DEBUG|TRACE|NOTICE|WARN(?:ING)?)\b|level"?[=:] ?"?(?:info|debug|trace|warn)/;
const STACK_FRAME = /^(?:\s+\S|Caused by)/;
const STRETCHES = 12;
const MIN_STRETCH_LENGTH = 4000;
const MIN_STRETCH_LINES = 20;
const MAX_CLUSTERS = 20;
/** Errors this near are always one cluster, and errors further apart than the second never are. */
const MIN_GAP = 2;
const MAX_GAP = 50;

interface Stretch {
  startLine: number;
  endLine: number;
  firstTime?: string;
  lastTime?: string;
  errors: number;
}

function isError(line: string): boolean {
  const at = line.search(ERROR);
  return at >= 0 && !LOWER_LEVEL.test(line.slice(0, at));
}

function absorb(stretch: Stretch, later: Stretch): void {
  stretch.endLine = later.endLine;
  stretch.firstTime ??= later.firstTime;
  stretch.lastTime = later.lastTime ?? stretch.lastTime;
  stretch.errors += later.errors;
}

/** Adds to the last of the list if that ends within `gap` lines. */
function gather(list: Stretch[], next: Stretch, gap: number): void {
  const last = list.at(-1);
  if (last && next.startLine - last.endLine <= gap) absorb(last, next);
  else list.push({ ...next });
}

function timeSpan({ firstTime, lastTime }: Stretch): string | undefined {
  return firstTime === lastTime ? firstTime : `${firstTime} to ${lastTime}`;
}

function entriesOf(stretch: Stretch, index: number, clusters: Stretch[]): Entry[] {
  const { startLine, endLine, errors } = stretch;
  const name = timeSpan(stretch) ?? `part ${index + 1}`;
  return [
    {
      name,
      kind: "part",
      startLine,
      endLine,
      depth: 0,
      detail: errors ? `: ${counted(errors, "error")}` : "",
    },
    ...clusters.filter((cluster) => startLine <= cluster.startLine && cluster.startLine <= endLine).map((
      cluster,
    ) => ({
      name: counted(cluster.errors, "error"),
      kind: "errors",
      startLine: cluster.startLine,
      endLine: cluster.endLine,
      depth: 1,
      detail: timeSpan(cluster),
    })),
  ];
}

/** The stretches, cut afresh so that none ends in the middle of a cluster. */
function cutAround(clusters: Stretch[], stretches: Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const stretch of stretches) {
    const splits = clusters.some(({ startLine, endLine }) =>
      startLine < stretch.startLine && stretch.startLine <= endLine
    );
    gather(joined, stretch, splits ? Infinity : -1);
  }
  return joined;
}

function summarise(stretches: Stretch[], bursts: Stretch[]): Findings {
  const all: Stretch[] = [];
  for (const stretch of stretches) gather(all, stretch, Infinity);
  const [whole] = all;
  if (!whole) return { entries: [] };

  // A cluster is where errors come at least twice as often as they do overall.
  const gap = Math.min(MAX_GAP, Math.max(MIN_GAP, whole.endLine / whole.errors / 2));
  const clusters: Stretch[] = [];
  for (const burst of bursts) gather(clusters, burst, gap);
  const largest = clusters.filter(({ errors }) => errors > 1 || clusters.length <= MAX_CLUSTERS).sort((
    a,
    b,
  ) => b.errors - a.errors).slice(0, MAX_CLUSTERS)
    .sort((a, b) => a.startLine - b.startLine);
  const shown = clusters.length > largest.length ? "; only the largest clusters are listed" : "";
  return {
    entries: cutAround(largest, stretches).flatMap((stretch, index) => entriesOf(stretch, index, largest)),
    notes: [`${timeSpan(whole) ?? "No timestamps"}. ${counted(whole.errors, "line")} with errors${shown}.`],
  };
}

export function scan(text: Text): Findings {
  const { startLine = 1, endLine = Infinity } = text.focus ?? {};
  // In a range, whose length is not known yet, a stretch is measured in lines.
  const stretchLength = text.focus
    ? Math.max(MIN_STRETCH_LINES, (Math.min(endLine, text.lineFeeds) - startLine + 1) / STRETCHES)
    : Math.max(MIN_STRETCH_LENGTH, text.content.length / STRETCHES);
  const stretches: Stretch[] = [];
  const bursts: Stretch[] = [];
  let length = 0;
  for (const { text: raw, number } of text.lines()) {
    if (number < startLine || number > endLine) continue;
    const line = raw.includes("\x1b") ? raw.replace(ESCAPE_SEQUENCE, "") : raw;
    const time = TIMESTAMP.exec(line)?.[0];
    const here = {
      startLine: number,
      endLine: number,
      firstTime: time,
      lastTime: time,
      errors: Number(isError(line)),
    };
    const isFrame = !time && bursts.at(-1)?.endLine === number - 1 && STACK_FRAME.test(line);
    if (here.errors || isFrame) gather(bursts, here, MIN_GAP);
    gather(stretches, here, length < stretches.length * stretchLength ? Infinity : -1);
    length += text.focus ? 1 : raw.length + 1;
    if (bursts.length >= MAX_ENTRIES) break;
  }
  return summarise(stretches, bursts);
}
