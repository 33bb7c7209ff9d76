/** The text that the main model gets. It is billed on every later request, so it is bounded. */

import { byteLength, clip, head, oneLine } from "./clip.ts";
import type { Evidence } from "./evidence.ts";

const MAX_RESULT_BYTES = 6000;
const MAX_QUOTE_BYTES = 300;
const MAX_CLAIM_BYTES = 400;
const MAX_MISSING_BYTES = 500;
const MAX_MODEL_BYTES = 80;

export interface Findings {
  kept: Evidence[];
  dropped: number;
  missing: string[];
}

/** The model's words stay on the first line, so that they cannot pose as a checked quote. */
function entry({ claim, name, startLine, endLine, quote }: Evidence): string {
  const shown = head(quote, MAX_QUOTE_BYTES);
  const place = `${oneLine(name)}:${startLine}-${endLine}${shown === quote ? "" : " (quote shortened)"}`;
  const lines = shown.trimEnd().split("\n").map((line) => `> ${line}`);
  return [`${place} ${clip(oneLine(claim), MAX_CLAIM_BYTES)}`, ...lines].join("\n");
}

function summary({ kept, dropped }: Findings, shownCount: number): string {
  const counts = `${kept.length} ${kept.length === 1 ? "finding" : "findings"} kept, ${dropped} dropped`;
  const why = dropped > 0 ? " (no such quote at the cited lines)" : "";
  const rest = shownCount < kept.length
    ? ` The first ${shownCount} fit here: ask more narrowly for others.`
    : "";
  return `${counts}${why}.${rest}`;
}

function advice({ kept }: Findings, model: string): string {
  const reader = /haiku/i.test(model) ? "Haiku" : clip(oneLine(model), MAX_MODEL_BYTES);
  return kept.length > 0
    ? `Quotes and line numbers are checked against the files. Each claim is still ${reader}'s reading: ` +
      "Read those lines (offset and limit) before relying on it."
    : `${reader} may have missed the answer. Search the files, or Read a range (offset and limit).`;
}

export function resultText(findings: Findings, model: string): string {
  const missing = clip(findings.missing.map(oneLine).filter(Boolean).join("; "), MAX_MISSING_BYTES);
  const ending = [missing && `Not found (unchecked): ${missing}`, advice(findings, model)].filter(Boolean);
  const textWith = (entries: string[]): string =>
    [summary(findings, entries.length), ...entries, ...ending].join("\n\n");
  const entries: string[] = [];
  for (const next of findings.kept.map(entry)) {
    if (byteLength(textWith([...entries, next])) > MAX_RESULT_BYTES) break;
    entries.push(next);
  }
  return textWith(entries);
}
