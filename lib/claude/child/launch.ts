/** How to start a `claude` that checks paths and makes one model call, and does nothing else. */

import type { Launch } from "./process.ts";
import { keyOverride } from "./login.ts";

const FLAGS = [
  ["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
  // No hooks, plugins, CLAUDE.md, MCP servers or transcript. `--bare` would also drop a subscription's login.
  ["--safe-mode", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"],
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

/** What the child takes over from the session that it stands in for. */
export interface ChildContext {
  project: string;
  /** Flags that decide which settings and folders the child has. */
  flags: string[];
  apiKeyHelper?: string;
}

export interface ModelCall {
  /** A model id, or Claude Code's alias `haiku`. */
  model: string;
  system: string;
  maxTokens: number;
  maxRetries: number;
}

export function childLaunch(program: string, context: ChildContext, call: ModelCall): Launch {
  const env = {
    ...VARIABLES,
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(call.maxTokens),
    CLAUDE_CODE_MAX_RETRIES: String(call.maxRetries),
    ...keyOverride(),
  };
  // The `env` of a settings file beats the process's own, and that of `--settings` beats both.
  const settings = JSON.stringify({ env, apiKeyHelper: context.apiKeyHelper });
  const values = ["--model", call.model, "--system-prompt", call.system, "--settings", settings];
  return {
    program,
    args: [...FLAGS, ...values, ...context.flags],
    cwd: context.project,
    env: { ...process.env, ...env },
  };
}
