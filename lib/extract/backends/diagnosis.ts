/** Extract outside any session: what `doctor` asks about it, and a call on text of the caller's own. */

import { hostOnPath, USER_SETTINGS_ONLY } from "../../claude/child/host.ts";
import { environmentKey, hasLogin } from "../../claude/child/login.ts";
import { askSetup, type Setup } from "../../claude/child/setup.ts";
import { resolveToolPath } from "../../claude/locations.ts";
import { excerptOf } from "../excerpt.ts";
import { DEADLINE_MS } from "../failure.ts";
import { type Means, type Outcome, runExtract } from "../inquiry.ts";
import {
  Backend,
  type BackendName,
  type BackendSettings,
  chooseBackend,
  modelIdOf,
  obstacleTo,
  rethrowAsFailure,
} from "./backend.ts";

const PROVIDERS: Record<string, string> = {
  bedrock: "Amazon Bedrock",
  mantle: "Amazon Bedrock",
  anthropicAws: "AWS",
  vertex: "Google Vertex AI",
  anthropicGoogleCloud: "Google Cloud",
  foundry: "Microsoft Foundry",
  gateway: "gateway",
};

export interface BackendDescription {
  backend: BackendName;
  model: string;
  /** Completes "billed to ...". */
  billedTo: string;
  /** Why a call would fail, and the cure. Absent when a login seems to be there: it has not been tried. */
  problem?: { cause: string; fix: string };
}

type Billing = Pick<BackendDescription, "billedTo" | "problem">;

function describeApi(): Billing {
  if (environmentKey()) return { billedTo: "the key in ANTHROPIC_API_KEY" };
  if (process.env.ANTHROPIC_AUTH_TOKEN) return { billedTo: "the token in ANTHROPIC_AUTH_TOKEN" };
  const fix = "Set ANTHROPIC_API_KEY, or run `automode config extractBackend auto`.";
  return { billedTo: "an API key", problem: { cause: "there is no API key", fix } };
}

function describeClaude(setup: Setup): Billing {
  const provider = PROVIDERS[setup.account.apiProvider ?? ""];
  const billedTo = provider ? `your ${provider} account` : "the login that Claude Code uses";
  if (hasLogin(setup)) return { billedTo };
  const fix = "Run `claude auth login`, or set ANTHROPIC_API_KEY.";
  return { billedTo, problem: { cause: "`claude` has no stored login", fix } };
}

/** For a call from Claude Code. `setup` must have been asked about `extractModel`. */
export function describeBackend(settings: BackendSettings, setup: Setup): BackendDescription {
  const { extractModel } = settings;
  const backend = chooseBackend(settings, "claude-code");
  const billing = backend === "api" ? describeApi() : describeClaude(setup);
  const obstacle = obstacleTo(backend, extractModel, setup);
  if (!obstacle) return { backend, model: modelIdOf(backend, extractModel, setup), ...billing };
  const fix = obstacle.code === "model-blocked"
    ? "Allow that model in Claude Code, or name another with `automode config extractModel`."
    : "Run `automode install --wiring mod`, which needs no child.";
  return { backend, model: extractModel, ...billing, problem: { cause: obstacle.reason, fix } };
}

/** The current folder may be one that nobody has trusted, so only the user's settings count. */
export async function askUserSetup({ extractModel: model }: BackendSettings): Promise<Setup> {
  return await askSetup(hostOnPath(process.cwd(), USER_SETTINGS_ONLY), { model });
}

/** Makes one real call on `text`, which needs no permission. Never throws. */
export async function extractFromText(
  { name, text, question }: { name: string; text: string; question: string },
  settings: BackendSettings,
  setup: Promise<Setup> = askUserSetup(settings),
): Promise<Outcome> {
  const signal = AbortSignal.timeout(DEADLINE_MS);
  let backend: Backend | undefined;
  const open = async (): Promise<Means> => {
    const way = chooseBackend(settings, "claude-code");
    const opened = backend = new Backend(
      way,
      settings.extractModel,
      await setup.catch(rethrowAsFailure),
      signal,
    );
    return {
      backend: way,
      resolve: (path) => resolveToolPath(path, process.cwd()),
      load: (targets) => Promise.resolve(targets.map((target) => excerptOf(target, text))),
      ask: (prompt) => opened.ask(prompt),
    };
  };
  const outcome = await runExtract({ paths: [name], question }, open, signal);
  await backend?.[Symbol.asyncDispose]();
  return outcome;
}
