/** Outlines a file of code: by its grammar if that can be done, or else by pattern. */

import { type Findings, MAX_CODE_LENGTH } from "../entry.ts";
import type { Text } from "../text.ts";
import type { Language } from "./language.ts";
import { parseCode } from "./parse.ts";

const PARSE_MILLISECONDS = 1500;

export async function scanCode(text: Text, language: Language): Promise<Findings> {
  if (text.content.length <= MAX_CODE_LENGTH) {
    const findings = await parseCode(text.content, language, PARSE_MILLISECONDS, { focus: text.focus });
    if (findings) return findings;
  }
  const { scan } = await import("../scanners/declarations.ts");
  const notes = [
    "Too large or too tangled to parse: entries were found by pattern, and their ends are estimates.",
  ];
  return { ...scan(text), notes };
}
