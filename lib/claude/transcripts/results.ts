/** What is kept of a tool's result: sizes and flags. */

import { Buffer } from "node:buffer";
import { STOP_OPENING } from "../read_tool.ts";
import { asCount, asFields, asText, type Fields, textOf } from "./fields.ts";

const NUMBERED_LINE = /^ *\d+[\t→](.*)$/gm;
const TOO_LARGE = /^(?:<tool_use_error>)?File content \(([\d.]+) ?([KMG])B\) exceeds maximum allowed size/;

/** The part of a text file that a Read returned. */
export interface Excerpt {
  bytes: number;
  lines: number;
  /** Of the whole file, where the transcript says. */
  totalLines?: number;
  /** It is the gate's stop text, and not the file's. */
  isStop: boolean;
  /** The whole file, where the reader was asked to keep it. */
  text?: string;
  /** False once the file's outline is known to give nothing to choose from. */
  offersChoice?: boolean;
}

export type TextTest = (text: string) => boolean;

export interface ToolResult {
  /** Of the text that the model read. */
  bytes: number;
  isError: boolean;
  /** A command ran to its end and failed, as opposed to being refused or interrupted. */
  commandFailed: boolean;
  /** A Read failed because the file is over its limit in bytes: the size that the error gives. */
  tooLargeBytes?: number;
  excerpt?: Excerpt;
  /** The subagent that an Agent call started. */
  agentId?: string;
}

function excerptOf(shown: string, file: Fields, keepsText: TextTest): Excerpt | undefined {
  const content = asText(file.content) ??
    Array.from(shown.matchAll(NUMBERED_LINE), ([, line]) => line).join("\n");
  if (content === "") return undefined;
  const lines = asCount(file.numLines) ?? content.split("\n").length;
  const totalLines = asCount(file.totalLines);
  const isStop = content.startsWith(STOP_OPENING);
  const isWhole = !isStop && lines >= (totalLines ?? 0) - 1;
  const text = isWhole && keepsText(content) ? content : undefined;
  return { bytes: Buffer.byteLength(content), lines, totalLines, isStop, text, offersChoice: undefined };
}

function sizeInError(shown: string): number | undefined {
  const [, size, unit] = TOO_LARGE.exec(shown) ?? [];
  return unit === undefined ? undefined : Math.round(Number(size) * 1024 ** ("KMG".indexOf(unit) + 1));
}

/** `rawDetails` is the row's `toolUseResult`, which can be of any type. */
export function parseResult(
  tool: string,
  block: Fields,
  rawDetails: unknown,
  keepsText: TextTest,
): ToolResult {
  const details = asFields(rawDetails);
  const shown = textOf(block.content);
  const isError = block.is_error === true;
  return {
    bytes: Buffer.byteLength(shown),
    isError,
    commandFailed: isError && details.interrupted !== true && /^(?:Error: )?Exit code \d/.test(shown),
    tooLargeBytes: tool === "Read" && isError ? sizeInError(shown) : undefined,
    excerpt: tool === "Read" && !isError ? excerptOf(shown, asFields(details.file), keepsText) : undefined,
    agentId: asText(details.agentId),
  };
}
