/** What the gate says to the model and to the person. */

import { STOP_OPENING } from "../claude/read_tool.ts";

/** Read cuts a file at 25,000 tokens, and bills about one for 2.3 bytes. */
const READ_LIMIT_BYTES = 57_500;

export function kilobytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.max(1, Math.round(bytes / 1e3))} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** At most 600 bytes without the outline. `bytes` is absent when the file could not be confirmed. */
export function stopText({ bytes, outline }: { bytes?: number; outline?: string }): string {
  const size = bytes === undefined ? "" : ` (${kilobytes(bytes)})`;
  const mayBeCut = bytes === undefined || bytes > READ_LIMIT_BYTES;
  const text = [
    `${STOP_OPENING}${size}, so its text has not been shown. Nothing is wrong with it. Choose one:`,
    `- Read a range with offset and limit${outline ? " (L120-145 below is offset 120, limit 26)" : ""}.`,
    "- Ask mcp__automode__extract a question about it, if you have that tool.",
    `- Repeat this Read${
      mayBeCut ? " (with allow_large: true, if Read has that)" : ""
    } for the whole text. It will not be stopped again.`,
  ].join("\n");
  return outline ? `${text}\n\n${outline.trimEnd()}` : text;
}

/** The terminal shows a stop only as "Read 1 file". */
export function stopNotice(fileName: string, hasOutline: boolean): string {
  const name = fileName.replace(/\p{Cc}/gu, "?");
  return `automode stopped a full read of ${name}${
    hasOutline ? " and sent its outline" : ""
  }. A second read runs.`;
}

export const BLIND_WRITE_REASON =
  "automode: you have seen only an outline of this file, so this Write would replace text that you never read. " +
  "Read the file first, or use Edit. If you do mean to replace all of it, repeat the Write: it will not be held again.";
