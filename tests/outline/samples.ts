/** The sample files, and ways to outline text that the tests share. */

import { readdirSync, readFileSync } from "node:fs";
import type { Entry } from "../../lib/outline/entry.ts";
import { type Outline, outline } from "../../lib/outline/outline.ts";
import { bytesSource } from "../../lib/system/byte_source.ts";

const FIXTURES = new URL("fixtures/", import.meta.url);

/** Every value in a sample is `hunter2` or `4242`, and most have a name outside ASCII. */
export const SAMPLES: { name: string; text: string; expected: string }[] = readdirSync(
  new URL("samples", FIXTURES),
)
  .map((name) => ({
    name,
    text: readFileSync(new URL(`samples/${name}`, FIXTURES), "utf8"),
    expected: readFileSync(new URL(`outlines/${name}.txt`, FIXTURES), "utf8"),
  }));

export function outlineOf(name: string, content: string | Uint8Array, language?: string): Promise<Outline> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return outline(bytesSource(bytes, name), language);
}

/** Each entry as `name first-last`, indented by its depth. */
export async function rangesOf(name: string, content: string | Uint8Array): Promise<string[]> {
  const { entries } = await outlineOf(name, content);
  return entries.map((entry: Entry) =>
    `${" ".repeat(entry.depth)}${entry.name} ${entry.startLine}-${entry.endLine}`
  );
}
