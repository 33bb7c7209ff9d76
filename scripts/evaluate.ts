/** Scores extract on the model that your settings choose: `deno run -A scripts/evaluate.ts`. Each call is billed. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hostOnPath, USER_SETTINGS_ONLY } from "../lib/claude/child/host.ts";
import { resolveSettings } from "../lib/config/layers.ts";
import { Backend, type BackendSettings } from "../lib/extract/backends/backend.ts";
import type { Evidence } from "../lib/extract/evidence.ts";
import { type Excerpt, excerptOf } from "../lib/extract/excerpt.ts";
import { Account, DEADLINE_MS, failureOf, inquire } from "../lib/extract/inquiry.ts";
import { parseTarget } from "../lib/extract/target.ts";
import { type Question, QUESTIONS } from "./evaluate_questions.ts";
import { ROOT } from "./process.ts";

const PACKAGES = join(ROOT, "node_modules");
/** A quote of half the file would otherwise hit every answer. */
const MAX_QUOTE_LINES = 12;

type Verdict = "found" | "missed" | "abstained" | "invented" | "failed";

interface Score {
  verdict: Verdict;
  kept: number;
  dropped: number;
  account: Account;
  failure?: string;
}

function verdictOn({ answer }: Question, { lines }: Excerpt, kept: Evidence[]): Verdict {
  if (answer === undefined) return kept.length === 0 ? "abstained" : "invented";
  const showsAnswer = ({ startLine, endLine }: Evidence): boolean =>
    endLine - startLine < MAX_QUOTE_LINES &&
    lines.slice(startLine - 1, endLine).some((line) => line.includes(answer));
  return kept.some(showsAnswer) ? "found" : "missed";
}

async function score(item: Question, settings: BackendSettings): Promise<Score> {
  const target = parseTarget(item.file, PACKAGES);
  const excerpt = excerptOf(target, { bytes: readFileSync(target.path), isWhole: true });
  const inquiry = { excerpts: [excerpt], question: item.question, cwd: PACKAGES };
  const account = new Account();
  const signal = AbortSignal.timeout(DEADLINE_MS);
  await using backend = new Backend(settings, () => hostOnPath(ROOT, USER_SETTINGS_ONLY), signal);
  try {
    const { kept, dropped } = await inquire(inquiry, backend, account);
    return { verdict: verdictOn(item, excerpt, kept), kept: kept.length, dropped, account };
  } catch (error) {
    return { verdict: "failed", kept: 0, dropped: 0, account, failure: failureOf(error, signal).reason };
  }
}

function summary(scores: Score[]): string {
  const count = (wanted: Verdict): number => scores.filter(({ verdict }) => verdict === wanted).length;
  const sum = (part: (score: Score) => number): number => scores.reduce((total, one) => total + part(one), 0);
  const answerable = QUESTIONS.filter(({ answer }) => answer !== undefined).length;
  return [
    `Answering line quoted: ${count("found")} of ${answerable}`,
    `No finding where there is no answer: ${count("abstained")} of ${QUESTIONS.length - answerable}`,
    `Calls failed: ${count("failed")}`,
    `Findings: ${sum(({ kept }) => kept)} kept, ${sum(({ dropped }) => dropped)} dropped`,
    `Tokens: ${sum(({ account }) => account.tokens.input)} in, ${
      sum(({ account }) => account.tokens.output)
    } out`,
  ].join("\n");
}

const { settings } = resolveSettings(ROOT);
const scores: Score[] = [];
for (const item of QUESTIONS) {
  const result = await score(item, settings);
  scores.push(result);
  console.log(`${result.verdict.padEnd(9)}  ${item.question}${result.failure ? ` (${result.failure})` : ""}`);
}
console.log(`\n${summary(scores)}`);
Deno.exit(scores.some(({ verdict }) => verdict === "failed") ? 1 : 0);
