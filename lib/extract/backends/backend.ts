/** One call's way to the model, and its child `claude`, which serves the permission check and the request alike. */

import type { Host } from "../../claude/child/host.ts";
import { childLaunch, type ModelCall } from "../../claude/child/launch.ts";
import { ChildClaude } from "../../claude/child/process.ts";
import { type ChildFailure, promptChild } from "../../claude/child/reply.ts";
import { usesEnvironmentKey } from "../../claude/child/login.ts";
import type { ModelReply } from "../../claude/model_reply.ts";
import type { SessionSettings } from "../../config/settings.ts";
import { detail, Failure, httpFailure, noLogin } from "../failure.ts";
import { MAX_REPLY_TOKENS, SYSTEM_PROMPT } from "../prompt.ts";

const MAX_RETRIES = 2;

export type BackendName = "api" | "claude";
export type BackendSettings = Pick<SessionSettings, "extractBackend" | "extractModel">;

export function chooseBackend({ extractBackend }: BackendSettings): BackendName {
  if (extractBackend !== "auto") return extractBackend;
  return usesEnvironmentKey() ? "api" : "claude";
}

function childFailure({ message, status, isAuthentication }: ChildFailure): Failure {
  if (status !== undefined) return httpFailure(status, message);
  if (isAuthentication) return noLogin(`\`claude\` is not logged in (${detail(message)})`);
  return new Failure("api-error", `the request through \`claude\` failed (${detail(message)})`);
}

/** Use with `await using`, which ends the child. */
export class Backend implements AsyncDisposable {
  readonly name: BackendName;
  readonly #call: ModelCall;
  #child?: ChildClaude;

  constructor(
    settings: BackendSettings,
    private readonly host: () => Host,
    readonly signal: AbortSignal,
  ) {
    this.name = chooseBackend(settings);
    this.#call = {
      model: settings.extractModel,
      system: SYSTEM_PROMPT,
      maxTokens: MAX_REPLY_TOKENS,
      maxRetries: MAX_RETRIES,
    };
  }

  /** Started on first use. One is never kept for a later call, as it would be late to see a new rule. */
  child(): ChildClaude {
    return this.#child ??= new ChildClaude(
      childLaunch(this.host(), this.#call),
      this.signal,
    );
  }

  async ask(prompt: string): Promise<ModelReply> {
    if (this.name === "api") {
      void this.#child?.end();
      return await (await import("./api.ts")).askApi(this.#call, prompt, this.signal);
    }
    const outcome = await promptChild(this.child(), prompt, this.#call.model);
    void this.#child?.end();
    if ("text" in outcome) return outcome;
    throw childFailure(outcome);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#child?.end();
  }
}
