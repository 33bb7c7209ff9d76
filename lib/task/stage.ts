/** The stage of work that a prompt asks for, where that stage needs the exact text of files. */

import * as rules from "./stage_rules.ts";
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
  return /\bdebug(?:ging)?\b/i.test(name) ? finding("debug", "debug-command") : undefined;
}

function withoutSupposed(prose: string): string {
  return rules.SUPPOSED.reduce((text, pattern) => text.replace(pattern, ";"), prose);
}

/**
 * `followsWork` says whether the session has earlier work that the prompt could be challenging. What a prompt
 * asks for outranks what it reports: "review my fix for the crash" is a review.
 */
export function stageOfPrompt(prompt: string, followsWork: boolean): Finding | undefined {
  const asked = proseOf(prompt).replace(rules.DECLINED, ";");
  const stated = withoutSupposed(asked);
  return stageOfCommand(prompt) ??
    finding("reconsider", followsWork ? reasonOf(rules.CHALLENGES, stated) : undefined) ??
    finding("review", reasonOf(rules.REVIEW_REQUESTS, asked)) ??
    finding("debug", reasonOf(rules.DEBUG_REQUESTS, asked)) ??
    finding("debug", reasonOf(rules.TRACES, prompt) ?? reasonOf(rules.FAILURE_REPORTS, stated));
}
