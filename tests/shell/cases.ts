/** Case tables for the shell rules. */

import assert from "node:assert/strict";
import { bashOnlyReads } from "../../lib/shell/bash.ts";
import { plainBashOnlyReads } from "../../lib/shell/plain_bash.ts";

/** One case a line, with backslashes as written. */
export function lines(text: TemplateStringsArray): string[] {
  return text.raw.join("").trim().split(/\s*\n\s*/);
}

/** The parser's answer, once it is clear that the reader of plain commands has no other. */
export function agreedBashAnswer(command: string): boolean {
  const answer = bashOnlyReads(command);
  assert.equal(plainBashOnlyReads(command) ?? answer, answer, command);
  return answer;
}

/** A failure lists every command on the wrong side. */
export function testCommands(
  onlyReads: (command: string) => boolean,
  title: string,
  { lookups = [], resets = [] }: { lookups?: string[]; resets?: string[] },
): void {
  Deno.test(title, () => {
    const wrong = {
      missed: lookups.filter((command) => !onlyReads(command)),
      taken: resets.filter(onlyReads),
    };
    assert.deepEqual(wrong, { missed: [], taken: [] });
  });
}
