/** One call's way to the model, and its child `claude`, which serves the permission check and the request alike. */

import { settingsSchema } from "../../claude/child/answers.ts";
import { childLaunch, type ModelCall } from "../../claude/child/launch.ts";
import { ChildClaude, ChildError } from "../../claude/child/process.ts";
import { type ChildFailure, promptChild } from "../../claude/child/reply.ts";
import type { Setup } from "../../claude/child/setup.ts";
import type { ModelReply } from "../../claude/model_reply.ts";
import { curable, detail, Failure, httpFailure, noLogin } from "../failure.ts";
import { MAX_REPLY_TOKENS, SYSTEM_PROMPT } from "../prompt.ts";
import { type BackendName, modelIdOf, obstacleTo } from "./choice.ts";
import { modelObstacle } from "./obstacles.ts";

const MAX_RETRIES = 2;

/** For `catch`: words a child's fault for the model. */
export function rethrowAsFailure(error: unknown): never {
  if (!(error instanceof ChildError)) throw error;
  if (error.isMissing) throw curable("no-claude", error.message, "Have the user add it");
  throw curable(
    "claude-failed",
    `\`claude\` failed (${detail(error.message)})`,
    "Have the user run `automode doctor`",
  );
}

function childFailure({ message, status, isAuthentication }: ChildFailure): Failure {
  if (status !== undefined) return httpFailure(status, message);
  if (isAuthentication) return noLogin(`\`claude\` is not logged in (${detail(message)})`);
  return new Failure("api-error", `the request through \`claude\` failed (${detail(message)})`);
}

/** Use with `await using`, which ends the child. */
export class Backend implements AsyncDisposable {
  readonly #call: ModelCall;
  #child?: ChildClaude;

  /** Throws a `Failure` when no request may be sent. `setup` must have been asked about `model`. */
  constructor(
    readonly name: BackendName,
    model: string,
    readonly setup: Setup,
    readonly signal: AbortSignal,
  ) {
    const obstacle = obstacleTo(name, model, setup);
    if (obstacle) throw obstacle;
    this.#call = { model, system: SYSTEM_PROMPT, maxTokens: MAX_REPLY_TOKENS, maxRetries: MAX_RETRIES };
  }

  /** Started on first use. One is never kept for a later call, as it would be late to see a new rule. */
  child(): ChildClaude {
    return this.#child ??= new ChildClaude(childLaunch(this.setup, this.#call), this.signal);
  }

  async ask(prompt: string): Promise<ModelReply> {
    if (this.name === "claude") return await this.#askChild(prompt).catch(rethrowAsFailure);
    void this.#child?.end();
    const call = { ...this.#call, model: modelIdOf(this.name, this.#call.model, this.setup) };
    return await (await import("./api.ts")).askApi(call, prompt, this.signal);
  }

  async #askChild(prompt: string): Promise<ModelReply> {
    // With its login helper, this child may be under a policy that the set-up did not show.
    const { applied } = await this.child().ask("get_settings", settingsSchema);
    const obstacle = modelObstacle(this.setup, this.#call.model, applied.model);
    if (obstacle) throw obstacle;
    const outcome = await promptChild(this.child(), prompt, applied.model);
    void this.#child?.end();
    if ("text" in outcome) return outcome;
    throw childFailure(outcome);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#child?.end();
  }
}
