/** Claude Code's tools: their names, and the parts of their input that automode reads. */

import { toolInputSchema } from "./hook_schemas.ts";

export const SERVER_NAME = "automode";
export const EXTRACT_TOOL = "mcp__automode__extract";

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

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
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
  const input = toolInputSchema.safeParse(rawInput).data;
  return {
    id,
    tool,
    path: textOf(input?.file_path) ?? textOf(input?.notebook_path),
    command: textOf(input?.command),
    offset: numberOf(input?.offset),
    limit: numberOf(input?.limit),
    allowLarge: isTrue(input?.allow_large),
    background: isTrue(input?.run_in_background),
  };
}
