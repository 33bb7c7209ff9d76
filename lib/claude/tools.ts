/** Claude Code's tools: their names, and the parts of their input that automode reads. */

import * as z from "zod/mini";

export const SERVER_NAME = "automode";
export const EXTRACT_TOOL = "mcp__automode__extract";

/** A batch and a transcript hold input as the model wrote it, so a field of the wrong type counts as absent. */
const text = z.catch(z.optional(z.string()), undefined);
const anything = z.optional(z.unknown());

const inputSchema = z.object({
  file_path: text,
  notebook_path: text,
  command: text,
  offset: anything,
  limit: anything,
  allow_large: anything,
  run_in_background: anything,
});

export interface ToolCall {
  id?: string;
  tool: string;
  /** As it was written, so perhaps relative. */
  path?: string;
  command?: string;
  offset?: number;
  limit?: number;
  allowLarge: boolean;
  background: boolean;
}

/** Claude Code accepts `"10"` for 10 and `"true"` for true. */
function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" && value !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

function isTrue(value: unknown): boolean {
  return value === true || value === "true";
}

export function parseToolCall(tool: string, rawInput: unknown, id?: string): ToolCall {
  const input = inputSchema.safeParse(rawInput).data;
  return {
    id,
    tool,
    path: input?.file_path ?? input?.notebook_path,
    command: input?.command,
    offset: numberOf(input?.offset),
    limit: numberOf(input?.limit),
    allowLarge: isTrue(input?.allow_large),
    background: isTrue(input?.run_in_background),
  };
}
