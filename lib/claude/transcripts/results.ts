/** What is kept of a tool's result: sizes and flags, never its text. */

import { Buffer } from "node:buffer";
import * as z from "zod";
import { STOP_OPENING } from "../read_tool.ts";
import { type Block, count, flag, lenient, text, textOf } from "./fields.ts";

const NUMBERED_LINE = /^ *\d+[\t→](.*)$/gm;

const detailsSchema = z.compile(z.object({
  agentId: text,
  interrupted: flag,
  file: lenient(z.object({ content: text, numLines: count, totalLines: count })),
}));

/** The part of a text file that a Read returned. */
export interface Excerpt {
  bytes: number;
  lines: number;
  /** Of the whole file, where the transcript says. */
  totalLines?: number;
  /** It is the gate's stop text, and not the file's. */
  isStop: boolean;
}

export interface ToolResult {
  /** Of the text that the model read. */
  bytes: number;
  isError: boolean;
  /** A command ran to its end and failed, as opposed to being refused or interrupted. */
  commandFailed: boolean;
  excerpt?: Excerpt;
  /** The subagent that an Agent call started. */
  agentId?: string;
}

type FileDetails = z.infer<typeof detailsSchema>["file"];

function excerptOf(shown: string, file: FileDetails): Excerpt | undefined {
  const content = file?.content ?? Array.from(shown.matchAll(NUMBERED_LINE), ([, line]) => line).join("\n");
  if (content === "") return undefined;
  return {
    bytes: Buffer.byteLength(content),
    lines: file?.numLines ?? content.split("\n").length,
    totalLines: file?.totalLines,
    isStop: content.startsWith(STOP_OPENING),
  };
}

/** `rawDetails` is the row's `toolUseResult`, which can be of any type. */
export function parseResult(tool: string, block: Block, rawDetails: unknown): ToolResult {
  const details = detailsSchema.safeParse(rawDetails).data;
  const shown = textOf(block.content);
  const isError = block.is_error === true;
  return {
    bytes: Buffer.byteLength(shown),
    isError,
    commandFailed: isError && !details?.interrupted && /^(?:Error: )?Exit code \d/.test(shown),
    excerpt: tool === "Read" && !isError ? excerptOf(shown, details?.file) : undefined,
    agentId: details?.agentId,
  };
}
