/**
 * A transcript's fields. Their types vary between versions, so a wrong one counts as absent. They are read in
 * place: a schema copies each row, which takes half as long again as parsing it.
 */

import { asFields, type Fields } from "../../system/json.ts";

export function asText(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** Claude Code stores usage as it came, and a gateway may have sent its numbers as text. */
export function asCount(value: unknown): number | undefined {
  if (typeof value === "number") return value >= 0 && value < Infinity ? value : undefined;
  return typeof value === "string" && /^\d+$/.test(value) ? Number(value) : undefined;
}

/** Content is a string or a list of blocks. */
export function blocksOf(content: unknown): Fields[] {
  return Array.isArray(content) ? content.map(asFields) : [{ type: "text", text: content }];
}

export function textOf(content: unknown): string {
  return asText(content) ?? blocksOf(content).flatMap(({ text }) => asText(text) ?? []).join("\n");
}

/** The characters of all the text in a value, as far down as a tool's input goes. */
export function textLengthOf(value: unknown, depth = 4): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null || depth === 0) return 0;
  let length = 0;
  for (const key in value) length += textLengthOf((value as Fields)[key], depth - 1);
  return length;
}
