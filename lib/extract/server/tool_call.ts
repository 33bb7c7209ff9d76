/** One call of the tool, from its arguments to its result and its event. */

import { isCallFromClaudeCode, toolUseIdOf } from "../../claude/mcp_client.ts";
import type { SessionSettings } from "../../config/settings.ts";
import type { StoreEvent } from "../../store/events.ts";
import { recordFault } from "../../store/faults.ts";
import { Store } from "../../store/store.ts";
import type { Ticket } from "../../store/tickets.ts";
import { realPathOf } from "../../system/files.ts";
import { Backend } from "../backends/backend.ts";
import { type Caller, claimTicket, otherCaller, sessionCaller } from "./caller.ts";
import { Account, DEADLINE_MS, failureOf, inquire } from "../inquiry.ts";
import { loadPermitted } from "./permission.ts";
import { resultText } from "../result.ts";
import { parseTarget } from "../target.ts";

export interface ExtractCall {
  paths: string[];
  question: string;
  /** The request's `_meta`. */
  meta: Record<string, unknown> | undefined;
  signal: AbortSignal;
}

export interface ExtractResult {
  text: string;
  isError: boolean;
}

class CallAccount extends Account {
  outcome = "ok";
  files: string[] = [];
  kept = 0;
  dropped = 0;
}

async function answer(call: ExtractCall, caller: Caller, account: CallAccount): Promise<string> {
  const { cwd, settings } = caller;
  const targets = [...new Set(call.paths)].map((entry) => parseTarget(entry, cwd));
  await using backend = new Backend(settings, caller.child, call.signal);
  const excerpts = await loadPermitted(targets, caller, () => backend.child());
  account.files = [...new Set(excerpts.map(({ path }) => realPathOf(path) ?? path))];
  const findings = await inquire({ excerpts, question: call.question, cwd }, backend, account);
  account.kept = findings.kept.length;
  account.dropped = findings.dropped;
  return resultText(findings, account.model ?? settings.extractModel);
}

/** An answer that has been paid for is not lost to a full disk. */
function record({ storeFolder }: Ticket, event: StoreEvent): void {
  try {
    new Store(storeFolder).record([event]);
  } catch (error) {
    recordFault("extract-server", error);
  }
}

/** Never throws. `serverSettings` serve a client other than Claude Code, whose sessions have their own. */
export async function extract(
  call: ExtractCall,
  serverSettings: SessionSettings,
  deadlineMs: number = DEADLINE_MS,
): Promise<ExtractResult> {
  const start = performance.now();
  const signal = AbortSignal.any([call.signal, AbortSignal.timeout(deadlineMs)]);
  const toolUseId = toolUseIdOf(call.meta);
  const account = new CallAccount();
  let ticket: Ticket | undefined;
  try {
    if (isCallFromClaudeCode(call.meta)) ticket = claimTicket(toolUseId);
    const caller = ticket ? sessionCaller(ticket) : otherCaller(serverSettings);
    return { text: await answer({ ...call, signal }, caller, account), isError: false };
  } catch (error) {
    const { code, message } = failureOf(error, signal);
    account.outcome = code;
    return { text: `extract failed: ${message}`, isError: true };
  } finally {
    const ms = Math.round(performance.now() - start);
    if (ticket) record(ticket, { type: "extract", toolUseId, ...account, ms });
  }
}
