/** Telling what the person sent from the other things that a transcript files as the user's. */

import type { Fields } from "../../system/json.ts";
import { asText } from "./fields.ts";

/** Claude Code and its editor plug-ins put these before the person's own words. */
const PREAMBLE = /^(?:\s*<(system-reminder|ide_\w+)>[^]*?(?:<\/\1>|$))+/;
const NO_PROMPT =
  /^(?:<bash-|<local-command-|<user-prompt-submit-hook>|<user-memory-input>|\[Request interrupted)/;

/** The prompt as `UserPromptSubmit` had it, task notifications included; undefined for what is no prompt. */
export function promptOf(blocks: Fields[]): string | undefined {
  const text = blocks.flatMap(({ text }) => asText(text)?.replace(PREAMBLE, "") ?? []).join("\n").trim();
  if (text === "") return blocks.some(({ type }) => type === "image") ? "" : undefined;
  if (NO_PROMPT.test(text)) return undefined;
  if (!text.startsWith("<command-")) return text;
  const name = /<command-name>\/?([^<]*)/.exec(text)?.[1] ?? "";
  return `/${name} ${/<command-args>([^]*)<\/command-args>/.exec(text)?.[1] ?? ""}`.trim();
}

/** What shows that the slash command before it was one of Claude Code's own, which no hook hears of. */
export function isLocalCommandOutput(text: string): boolean {
  return text.startsWith("<local-command-std");
}

/** The folder of the skill whose text this is. */
export function skillFolderIn(text: string): string | undefined {
  return /^Base directory for this skill: (.+)/.exec(text)?.[1];
}
