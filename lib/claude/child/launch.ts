/** How to start a `claude` that checks paths and makes one model call, and does nothing else. */

import type { Host } from "./host.ts";
import type { Launch } from "./process.ts";
import { keyOverride } from "./login.ts";

const FLAGS = [
  // No hooks, plugins or CLAUDE.md. `--bare` would also drop a subscription's login.
  ["--safe-mode", "--disable-slash-commands"],
  ["--tools", "", "--max-turns", "1", "--effort", "low"],
  // No mode reads less, so the session's own mode, which the person can change at any time, does not matter.
  ["--permission-mode", "dontAsk"],
  // After a cut, refused or empty reply Claude Code would send the files again. Any reply spends this budget.
  ["--max-budget-usd", "0.000000001"],
].flat();

const VARIABLES = {
  // Otherwise `@path` in the prompt attaches that file.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_ADVISOR_TOOL: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_NO_MODEL_FALLBACK: "1",
  CLAUDE_CODE_EFFORT_LEVEL: "low",
  // A cache write costs more than plain input, and nothing would read it.
  DISABLE_PROMPT_CACHING: "1",
};

export interface ModelCall {
  /** A model id, or Claude Code's alias `haiku`. */
  model: string;
  system: string;
  maxTokens: number;
  maxRetries: number;
}

export function childLaunch(host: Host, call: ModelCall): Launch {
  const env = {
    ...VARIABLES,
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(call.maxTokens),
    CLAUDE_CODE_MAX_RETRIES: String(call.maxRetries),
    ...keyOverride(),
  };
  return {
    ...host,
    args: [...FLAGS, "--model", call.model, "--system-prompt", call.system, ...host.args],
    env,
  };
}
