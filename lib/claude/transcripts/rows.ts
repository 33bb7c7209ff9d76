/** One line of a transcript, for the few types of row that bear on cost. */

import * as z from "zod";
import { isJsonObject } from "../../system/json.ts";
import { count, flag, lenient, text } from "./fields.ts";

const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  cache_creation: lenient(z.object({ ephemeral_5m_input_tokens: count, ephemeral_1h_input_tokens: count })),
  speed: text,
});

const content = z.optional(z.unknown());
const common = { uuid: text, sessionId: text, cwd: text, timestamp: text, isSidechain: flag, agentId: text };

/** Compiled, as a gigabyte of transcripts is a million rows. */
const SCHEMAS = {
  assistant: z.compile(z.object({
    ...common,
    type: z.literal("assistant"),
    requestId: text,
    isApiErrorMessage: flag,
    message: z.object({ id: text, model: text, usage: lenient(usageSchema), content }),
  })),
  user: z.compile(z.object({
    ...common,
    type: z.literal("user"),
    isMeta: flag,
    isCompactSummary: flag,
    toolUseResult: z.optional(z.unknown()),
    message: z.object({ content }),
  })),
  attachment: z.compile(z.object({
    ...common,
    type: z.literal("attachment"),
    attachment: z.object({ type: text, prompt: content }),
  })),
  system: z.compile(z.object({
    ...common,
    type: z.literal("system"),
    subtype: text,
    content: text,
    microcompactMetadata: lenient(z.object({ compactedToolIds: z.array(z.string()) })),
  })),
};

export type RowOf<Type extends keyof typeof SCHEMAS> = z.infer<(typeof SCHEMAS)[Type]>;
export type Row = RowOf<keyof typeof SCHEMAS>;

export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Usage extends Tokens {
  /** The part of `cacheWrite` that is known to live an hour. */
  cacheWrite1h?: number;
}

function isReadType(type: unknown): type is keyof typeof SCHEMAS {
  return typeof type === "string" && Object.hasOwn(SCHEMAS, type);
}

export function parseRow(value: unknown): Row | "bookkeeping" | "broken" {
  if (!isJsonObject(value)) return "broken";
  return isReadType(value.type) ? SCHEMAS[value.type].safeParse(value).data ?? "broken" : "bookkeeping";
}

export function usageOf({ message: { usage } }: RowOf<"assistant">): Usage {
  const { ephemeral_5m_input_tokens: short = 0, ephemeral_1h_input_tokens: long = 0 } =
    usage?.cache_creation ??
      {};
  const cacheWrite = usage?.cache_creation_input_tokens ?? short + long;
  return {
    input: usage?.input_tokens ?? 0,
    output: usage?.output_tokens ?? 0,
    cacheRead: usage?.cache_read_input_tokens ?? 0,
    cacheWrite,
    cacheWrite1h: Math.min(long, cacheWrite),
  };
}

/** Undefined for a row that Claude Code made up, which no model answered. Fast mode has prices of its own. */
export function modelOf({ message, isApiErrorMessage }: RowOf<"assistant">): string | undefined {
  if (isApiErrorMessage || message.model === "<synthetic>") return undefined;
  const model = message.model || "unknown";
  return message.usage?.speed === "fast" ? `${model}-fast` : model;
}
