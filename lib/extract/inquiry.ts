/** One question on text that may be sent: ask the model, check its reply, and keep account. */

import { ChildError } from "../claude/child/process.ts";
import { resolveToolPath } from "../claude/locations.ts";
import { type Tokens, tokensOf } from "../claude/model_reply.ts";
import { errorMessage } from "../system/errors.ts";
import type { Backend } from "./backends/backend.ts";
import { checkEvidence } from "./evidence.ts";
import { checkTotal, type Excerpt, totalBytes } from "./excerpt.ts";
import { curable, detail, Failure, stopFailure } from "./failure.ts";
import { userPrompt } from "./prompt.ts";
import { parseReply } from "./reply.ts";
import type { Findings } from "./result.ts";
import { withoutRange } from "./target.ts";

/** Covers the permission check, the request and its retries. */
export const DEADLINE_MS = 60_000;

export interface Inquiry {
  excerpts: Excerpt[];
  question: string;
  /** Where a relative path in a finding starts. */
  cwd: string;
}

/** What a call has sent and cost so far. A reply that is of no use is billed all the same. */
export class Account {
  bytes = 0;
  backend?: string;
  model?: string;
  tokens: Tokens = tokensOf(undefined);
}

export async function inquire(
  { excerpts, question, cwd }: Inquiry,
  backend: Backend,
  account: Account,
): Promise<Findings> {
  checkTotal(excerpts);
  account.bytes = totalBytes(excerpts);
  account.backend = backend.name;
  const { text, stopReason, model, tokens } = await backend.ask(userPrompt(excerpts, question));
  account.model = model;
  account.tokens = tokens;
  if (stopReason !== "end_turn") throw stopFailure(stopReason);
  const reply = parseReply(text);
  if (!reply) throw curable("bad-reply", "the model's reply is not the JSON that was asked for", "Try again");
  const kept = checkEvidence(reply.findings, excerpts, (cited) => resolveToolPath(withoutRange(cited), cwd));
  return { kept, dropped: reply.malformed + reply.findings.length - kept.length, missing: reply.missing };
}

/** An abort shows as any of several errors, so the signal is asked first. */
export function failureOf(error: unknown, signal: AbortSignal): Failure {
  if (signal.reason instanceof DOMException && signal.reason.name === "TimeoutError") {
    return new Failure("timeout", `the call timed out, with no answer in ${DEADLINE_MS / 1000} seconds`);
  }
  if (signal.aborted) return new Failure("cancelled", "the call was cancelled");
  if (error instanceof Failure) return error;
  const cause = detail(errorMessage(error));
  return error instanceof ChildError
    ? curable("claude-failed", `\`claude\` failed (${cause})`, "Have the user run `claude update`")
    : new Failure("error", cause);
}
