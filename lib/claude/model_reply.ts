/** A model's reply, whether it came from the API or through a child `claude`. */

import * as z from "zod/mini";

export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ModelReply {
  /** The text blocks, without any thinking. */
  text: string;
  stopReason: string | undefined;
  model: string;
  tokens: Tokens;
}

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

const count = z.nullish(z.number());
const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});

/** Takes in the API's `usage`. A stream repeats it with running totals, so the largest count is the true one. */
export function addUsage(tokens: Tokens, usage: unknown): Tokens {
  const counts = usageSchema.safeParse(usage).data;
  return {
    input: Math.max(tokens.input, counts?.input_tokens ?? 0),
    output: Math.max(tokens.output, counts?.output_tokens ?? 0),
    cacheRead: Math.max(tokens.cacheRead, counts?.cache_read_input_tokens ?? 0),
    cacheWrite: Math.max(tokens.cacheWrite, counts?.cache_creation_input_tokens ?? 0),
  };
}
