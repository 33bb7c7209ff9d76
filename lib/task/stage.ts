/** The stage of work that a prompt asks for, where that stage needs the exact text of files. */

import { Phrasebook } from "./languages.ts";
import { TRACES } from "./traces.ts";
import { endsOf, proseOf, reasonOf } from "./wording.ts";

export const STAGES = ["debug", "reconsider", "review"] as const;
export type Stage = (typeof STAGES)[number];

interface Finding {
  stage: Stage;
  reason: string;
}

function finding(stage: Stage, reason: string | undefined): Finding | undefined {
  return reason === undefined ? undefined : { stage, reason };
}

/** A hook gets a slash command as it was typed. A transcript holds it in a tag. */
function stageOfCommand(prompt: string): Finding | undefined {
  const name = /(?:^\s*|<command-name>)\/([\w:-]{1,80})(?![^\s<])/.exec(endsOf(prompt))?.[1] ?? "";
  if (/\b(?:(?:code|ultra)?review(?:er)?|audit)\b/i.test(name)) return finding("review", "review-command");
  return /\b(?:debug(?:ging|ger)?|troubleshoot|diagnose|bug-?fix|fix-(?:bug|ci|tests?))\b/i.test(name)
    ? finding("debug", "debug-command")
    : undefined;
}

/** "Add a banner that says the upload failed" reports nothing. */
function reportedFailure(book: Phrasebook, stated: string): string | undefined {
  const clauses = stated.match(/[^.,:;!?\n]+[.,:;!?\n]?/g) ?? [];
  if (!book.reason("failures", stated)) return undefined;
  return book.reason("failures", clauses.filter((clause) => !book.has("otherWork", clause.trim())).join(""));
}

/**
 * `followsWork` says whether the session has earlier work that the prompt could be challenging. What a prompt
 * asks for outranks what it reports: "review my fix for the crash" is a review.
 */
export function stageOfPrompt(prompt: string, followsWork: boolean): Finding | undefined {
  const prose = proseOf(prompt);
  const book = Phrasebook.of(prose);
  const asked = book.without("harmless", prose);
  const stated = book.without("supposed", asked);
  const isAllItAsks = (): boolean => !book.has("otherWork", prose);
  const asksForReview = (): boolean =>
    book.has("reviewRequests", asked) || (book.has("reviewHints", asked) && isAllItAsks());
  const tellsOfSymptom = (): boolean =>
    book.has("symptoms", stated) && (book.has("repairs", asked) || isAllItAsks());
  return stageOfCommand(prompt) ??
    finding("reconsider", followsWork ? book.reason("challenges", stated) : undefined) ??
    finding("review", asksForReview() ? "review-request" : undefined) ??
    finding("debug", book.has("debugRequests", asked) ? "debug-request" : undefined) ??
    finding("debug", reasonOf(TRACES, prompt) ?? reportedFailure(book, stated)) ??
    finding("debug", tellsOfSymptom() ? "symptom" : undefined);
}
