/** Extract in the mod: the files come through real Reads, and the model call is the session's own. */

import { tokensOf } from "../claude/model_reply.ts";
import {
  binaryFile,
  checkTotal,
  endsBeforeRange,
  type Excerpt,
  excerptOf,
  MAX_TOTAL_BYTES,
  tooLarge,
} from "../extract/excerpt.ts";
import { curable, DEADLINE_MS, detail, Failure, httpFailure, timeoutFailure } from "../extract/failure.ts";
import { type Answer, type Means, runExtract } from "../extract/inquiry.ts";
import { MAX_REPLY_TOKENS, SYSTEM_PROMPT } from "../extract/prompt.ts";
import type { Target } from "../extract/target.ts";
import { TOOL_DESCRIPTION, TOOL_INPUT } from "../extract/tool.ts";
import { receiptsOf } from "../gate/receipts.ts";
import { errorMessage } from "../system/errors.ts";
import { type Call, findFile } from "./call.ts";
import type { CallResult } from "./engine.ts";
import type { Host } from "./host.ts";
import { complaintOf, type Taken, takeText } from "./real_read.ts";

const TOOL = {
  name: "extract",
  description: TOOL_DESCRIPTION,
  inputSchema: TOOL_INPUT,
  isDeferred: false,
  isConcurrencySafe: true,
} as const;

function failureOf(target: Target, { failure, first }: Taken): Failure {
  const name = detail(target.name);
  switch (failure) {
    case "refused":
      return new Failure(
        "refused",
        `a Read of ${name} was refused (${detail(complaintOf(first))})`,
        "Go on without it.",
      );
    case "error":
      return new Failure(
        "unreadable",
        `a Read of ${name} failed (${detail(complaintOf(first))})`,
        "Check the path.",
      );
    case "not-text":
      return binaryFile(target);
    case "too-large":
      return tooLarge(`${name} is`);
    case "long-line":
      return new Failure("too-large", `${name} has a line that is too long for Read`, "Search it instead.");
    default:
      return curable("too-large", `${name} is too large for one Read`, "Name fewer lines (path:START-END)");
  }
}

async function load(call: Call, target: Target): Promise<Excerpt> {
  const { host, session, agentId } = call;
  const path = (await findFile(host, target.path))?.path ?? target.path;
  const { settings, gate } = session.state;
  if (settings.extractRequiresRead && !receiptsOf(gate, agentId).some((receipt) => receipt.path === path)) {
    const cause = `${detail(target.name)} has not been read in this task, and extractRequiresRead is set`;
    throw new Failure(
      "needs-read",
      cause,
      "Read one line of it first (offset 1, limit 1), then call extract again.",
    );
  }
  const taken = await takeText(call, { ...target, maxLength: MAX_TOTAL_BYTES });
  if (taken.failure !== "refused" && taken.failure !== "error") {
    session.tell({ kind: "extract", paths: [path] });
  }
  if (taken.text === undefined) throw failureOf(target, taken);
  if (taken.text === "" && (target.range?.start ?? 1) > 1) throw endsBeforeRange(target);
  return excerptOf(target, taken.text);
}

/** One after the other, so that a refusal spares the person the other prompts. */
async function loadAll(call: Call, targets: Target[]): Promise<Excerpt[]> {
  const excerpts: Excerpt[] = [];
  for (const target of targets) {
    excerpts.push(await load(call, target));
    if (excerpts.some(({ bytes }) => bytes > 0)) checkTotal(excerpts);
  }
  return excerpts;
}

async function ask({ host, session, signal }: Call, prompt: string): Promise<Answer> {
  const { extractModel: model } = session.state.settings;
  const request = {
    model,
    prompt,
    system: SYSTEM_PROMPT,
    maxTokens: MAX_REPLY_TOKENS,
    timeoutMs: DEADLINE_MS,
  };
  // Claude Code throws only for a request that it will not send.
  const reply = await host.model.complete({ ...request, effort: "low" }, { signal }).catch((error) => {
    session.isModelRefused = true;
    const said = detail(errorMessage(error).replace(/^.*?\$\.model\.complete\W*/, ""));
    const cause = `${detail(model)} is not allowed in this session (${said})`;
    throw curable("model-blocked", cause, "Have the user set automode's extractModel");
  });
  if (reply.reason === "aborted") throw timeoutFailure();
  if (reply.reason === "api-error") {
    throw reply.status
      ? httpFailure(reply.status, reply.error ?? "")
      : new Failure("network", "the API gave no answer");
  }
  // A mod is not told why a reply ended. One that was cut off shows as broken JSON.
  return {
    text: reply.text ?? "",
    model: reply.model ?? model,
    tokens: tokensOf(reply.usage),
    stopReason: "end_turn",
  };
}

async function meansOf(call: Call): Promise<Means> {
  if (call.session.state.settings.delegation !== "on") {
    throw new Failure("delegation-off", "delegation is not on in this session");
  }
  const cwd = await call.host.session.cwd();
  return {
    backend: "mod",
    resolve: (path) => call.session.resolve(path, cwd),
    load: (targets) => loadAll(call, targets),
    ask: (prompt) => ask(call, prompt),
  };
}

export async function onExtract(call: Call, input: object): Promise<CallResult> {
  const { text, isError, account } = await runExtract(input, () => meansOf(call), call.signal);
  const files = await Promise.all(
    account.files.map(async (path) => (await findFile(call.host, path))?.path ?? path),
  );
  call.session.record([{ type: "extract", toolUseId: call.id, ...account, files }]);
  return isError ? { deny: text } : { result: text };
}

/** The tool in the model's list, which it is only while delegation is on. */
export class ExtractListing {
  #entry?: { dispose?(): Promise<void> };

  constructor(private readonly host: Host) {}

  async set(isOn: boolean): Promise<void> {
    if (isOn) {
      this.#entry ??= await this.host.tool.register(TOOL).catch((error) => {
        // The other wiring's server has the name. The mod serves its tool all the same.
        if (!/MCP server/.test(errorMessage(error))) throw error;
        return undefined;
      });
    } else if (this.#entry?.dispose) {
      await this.#entry.dispose();
      this.#entry = undefined;
    }
  }
}
