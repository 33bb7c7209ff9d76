/** What `doctor` asks about extract. */

import { hostOnPath, USER_SETTINGS_ONLY } from "../../claude/child/host.ts";
import { apiModelId, cloudProvider, environmentKey, loginStatus } from "../../claude/child/login.ts";
import { findProgram } from "../../system/programs.ts";
import { Backend, type BackendName, type BackendSettings, chooseBackend } from "./backend.ts";
import { excerptOf } from "../excerpt.ts";
import { Account, DEADLINE_MS, failureOf, inquire } from "../inquiry.ts";
import { parseTarget } from "../target.ts";

const SAMPLE_TEXT = "# Kettle\nThe kettle holds two litres.\nIt switches off at 98 degrees.\n";
const SAMPLE_QUESTION = "At what temperature does the kettle switch off?";

export interface BackendDescription {
  backend: BackendName;
  model: string;
  /** Completes "billed to ...". */
  billedTo: string;
  /** Why a call would fail, and the cure. Absent when a login seems to be there: it has not been tried. */
  problem?: { cause: string; fix: string };
}

export interface Trial extends Account {
  /** The cause, when the call gave no checked finding. */
  failure?: string;
  milliseconds: number;
}

function describeApi(): Pick<BackendDescription, "billedTo" | "problem"> {
  if (environmentKey()) return { billedTo: "the key in ANTHROPIC_API_KEY" };
  if (process.env.ANTHROPIC_AUTH_TOKEN) return { billedTo: "the token in ANTHROPIC_AUTH_TOKEN" };
  const fix = "Set ANTHROPIC_API_KEY, or run `automode config extractBackend auto`.";
  return { billedTo: "an API key", problem: { cause: "there is no API key", fix } };
}

async function describeClaude(): Promise<Pick<BackendDescription, "billedTo" | "problem">> {
  const provider = cloudProvider();
  const billedTo = provider ? `your ${provider} account` : "the login that Claude Code uses";
  const program = findProgram("claude");
  if (!program) return { billedTo, problem: { cause: "`claude` is not on PATH", fix: "Add it to PATH." } };
  const status = await loginStatus(program);
  if (status?.loggedIn) return { billedTo };
  const problem = status
    ? { cause: "`claude` has no stored login", fix: "Run `claude auth login`, or set ANTHROPIC_API_KEY." }
    : { cause: "`claude auth status` gave no answer", fix: "Run `claude update`." };
  return { billedTo, problem };
}

/** Makes no model call. It goes by this process's environment. */
export async function describeBackend(settings: BackendSettings): Promise<BackendDescription> {
  const backend = chooseBackend(settings);
  // Each provider has its own id for Haiku, which Claude Code picks.
  const isProviders = backend === "claude" && cloudProvider() && !process.env.ANTHROPIC_DEFAULT_HAIKU_MODEL;
  const model = isProviders ? settings.extractModel : apiModelId(settings.extractModel);
  return { backend, model, ...(backend === "api" ? describeApi() : await describeClaude()) };
}

/** Makes one real call, on three built-in lines. Never throws. */
export async function tryBackend(settings: BackendSettings): Promise<Trial> {
  const start = performance.now();
  const signal = AbortSignal.timeout(DEADLINE_MS);
  const account = new Account();
  const cwd = process.cwd();
  const sample = { bytes: new TextEncoder().encode(SAMPLE_TEXT), isWhole: true };
  const excerpts = [excerptOf(parseTarget("kettle.md", cwd), sample)];
  let failure: string | undefined;
  try {
    // The current folder may be one that nobody has trusted.
    await using backend = new Backend(settings, () => hostOnPath(cwd, USER_SETTINGS_ONLY), signal);
    const { kept } = await inquire({ excerpts, question: SAMPLE_QUESTION, cwd }, backend, account);
    if (kept.length === 0) failure = "the model answered, but with no finding that passed the check";
  } catch (error) {
    failure = failureOf(error, signal).reason;
  }
  return { ...account, failure, milliseconds: Math.round(performance.now() - start) };
}
