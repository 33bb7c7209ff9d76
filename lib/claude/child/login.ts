/** How Claude Code reaches its models, and so who is billed. */

import * as z from "zod/mini";
import { parseJson } from "../../system/json.ts";
import { runProgram } from "../../system/run.ts";
import { isKeyDeclined } from "../settings/global_state.ts";
import { homeFolder } from "../locations.ts";

const DEFAULT_HAIKU = "claude-haiku-5-5";
const STATUS_TIMEOUT_MS = 10_000;

const PROVIDERS = {
  CLAUDE_CODE_USE_BEDROCK: "Amazon Bedrock",
  CLAUDE_CODE_USE_MANTLE: "Amazon Bedrock",
  CLAUDE_CODE_USE_ANTHROPIC_AWS: "AWS",
  CLAUDE_CODE_USE_VERTEX: "Google Vertex AI",
  CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD: "Google Cloud",
  CLAUDE_CODE_USE_FOUNDRY: "Microsoft Foundry",
  CLAUDE_CODE_USE_GATEWAY: "gateway",
};

/** With any of these, Claude Code's request is more than the key sent to the base URL. */
const OTHER_ROUTES = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_UNIX_SOCKET", "CLAUDE_CODE_CLIENT_CERT"];

const statusSchema = z.object({ loggedIn: z.boolean(), authMethod: z.optional(z.string()) });

/** The provider that the environment selects in place of Anthropic's API. */
export function cloudProvider(): string | undefined {
  const isOn = (name: string): boolean => /^\s*(1|true|yes|on)\s*$/i.test(process.env[name] ?? "");
  return Object.entries(PROVIDERS).find(([name]) => isOn(name))?.[1];
}

export function environmentKey(): string | undefined {
  return process.env.ANTHROPIC_API_KEY?.trim() || undefined;
}

/** The environment has a key that Claude Code does not use. */
function isKeyPassedOver(): boolean {
  const key = environmentKey();
  return key !== undefined && (cloudProvider() !== undefined || isKeyDeclined(key));
}

/** For the environment of a `claude` without a terminal, which would use even a key that the person declined. */
export function keyOverride(): Record<string, string> {
  return isKeyPassedOver() ? { ANTHROPIC_API_KEY: "" } : {};
}

export function usesEnvironmentKey(): boolean {
  return environmentKey() !== undefined && !OTHER_ROUTES.some((name) => process.env[name]) &&
    !isKeyPassedOver();
}

/** The id behind Claude Code's alias `haiku` on Anthropic's API. Any other name is an id already. */
export function apiModelId(model: string): string {
  return model === "haiku" ? process.env.ANTHROPIC_DEFAULT_HAIKU_MODEL || DEFAULT_HAIKU : model;
}

/** What `claude auth status` says, which is only whether a login is stored. Undefined when it does not answer. */
export async function loginStatus(program: string): Promise<z.infer<typeof statusSchema> | undefined> {
  const env = { ...process.env, ...keyOverride() };
  // The current folder may be one that nobody has trusted.
  const options = { cwd: homeFolder(), env, timeoutMs: STATUS_TIMEOUT_MS };
  // It exits with 1 when there is no login, and still prints the status.
  const { stdout } = await runProgram({ command: program, args: ["auth", "status", "--json"] }, options);
  return statusSchema.safeParse(parseJson(stdout)).data;
}
