/** The tokens that a reply was billed for. */

import { asFields, asList, type Fields } from "../../system/json.ts";
import { asCount, asText } from "./fields.ts";

export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Usage extends Tokens {
  /** The part of `cacheWrite` that is known to live an hour. */
  cacheWrite1h?: number;
  /** Inference was kept in the US, which costs more. */
  usOnly?: boolean;
}

export interface ModelUsage {
  model: string;
  usage: Usage;
}

export interface Billing extends ModelUsage {
  /** The tokens that the model had before it. `usage` counts them again for each pass that a server tool adds. */
  context: number;
  /** What an advisor took, which `usage` leaves out. */
  side?: ModelUsage[];
}

/** Fast mode has prices of its own, so it counts as a model of its own. */
export const FAST_SUFFIX = "-fast";

export function contextOf({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

function usageOf(fields: Fields, usOnly: boolean): Usage {
  const lifetimes = asFields(fields.cache_creation);
  const long = asCount(lifetimes.ephemeral_1h_input_tokens) ?? 0;
  const cacheWrite = asCount(fields.cache_creation_input_tokens) ??
    long + (asCount(lifetimes.ephemeral_5m_input_tokens) ?? 0);
  return {
    input: asCount(fields.input_tokens) ?? 0,
    output: asCount(fields.output_tokens) ?? 0,
    cacheRead: asCount(fields.cache_read_input_tokens) ?? 0,
    cacheWrite,
    cacheWrite1h: Math.min(long, cacheWrite),
    usOnly,
  };
}

/** As Claude Code's own total has it, an advisor pays for the request's region but not for its speed. */
export function billingOf(message: Fields): Billing {
  const fields = asFields(message.usage);
  const usOnly = fields.inference_geo === "us";
  const usage = usageOf(fields, usOnly);
  const name = asText(message.model) || "unknown";
  const model = fields.speed === "fast" ? name + FAST_SUFFIX : name;
  const billing: Billing = { model, usage, context: contextOf(usage), side: undefined };
  for (const pass of asList(fields.iterations).map(asFields)) {
    if (pass.type === "message") billing.context = contextOf(usageOf(pass, usOnly)) || billing.context;
    if (pass.type !== "advisor_message") continue;
    (billing.side ??= []).push({ model: asText(pass.model) || "unknown", usage: usageOf(pass, usOnly) });
  }
  return billing;
}
