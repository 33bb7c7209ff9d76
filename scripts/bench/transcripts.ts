/** Generates a folder of transcripts with about the mix of calls and sizes that public ones have. */

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bash, edit, read, type ScriptedCall, sourceText, TranscriptWriter } from "./transcript_writer.ts";

const DAY_MS = 86_400_000;
const COMPACTION_TOKENS = 170_000;
const PROJECTS = ["shop", "shop", "shop", "api", "api", "docs-site"];
const FILES = [
  "src/orders.ts",
  "src/router.ts",
  "src/schema.ts",
  "docs/plan.md",
  "src/cart.ts",
  "src/search.ts",
];
const PROMPTS = [
  "Add a filter by date to the list of orders.",
  "How does the router pick a handler? Then add a route for refunds.",
  "Rename the basket to cart everywhere.",
  "yes",
  "The search tests are failing since the last change.",
  "Review the changes on this branch.",
];

/** A seeded generator, so that every run measures the same input. */
class Dice {
  #state = 1;

  next(): number {
    this.#state = this.#state * 48_271 % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  between(low: number, high: number): number {
    return Math.floor(low * (high / low) ** this.next());
  }

  pick(choices: string[]): string {
    return choices[Math.floor(this.next() * choices.length)] ?? "";
  }
}

function someCall(dice: Dice, cwd: string, isExploring: boolean): ScriptedCall {
  const roll = isExploring ? dice.next() * 0.55 : 0.5 + dice.next() * 0.5;
  const module = `${cwd}/src/part_${Math.floor(dice.next() * 400)}.ts`;
  if (roll < 0.025) return read(`${cwd}/${dice.pick(FILES)}`, dice.between(15_000, 55_000));
  if (roll < 0.3) return read(module, dice.between(500, 12_000));
  if (roll < 0.55) {
    return bash(
      `grep -rn "total${dice.between(1, 999)}" src | head -40`,
      sourceText(dice.between(100, 4000)),
    );
  }
  return roll < 0.7
    ? edit(module)
    : bash("npm test -- --run 2>&1 | tail -30", sourceText(dice.between(100, 3000)));
}

function play(writer: TranscriptWriter, dice: Dice, requests: number): string {
  const cwd = writer.facts.cwd ?? "";
  let isExploring = true;
  for (let request = 0; request < requests; request++) {
    if (request === 0 || dice.next() < 0.06) writer.reply().prompt(dice.pick(PROMPTS));
    if (dice.next() < (isExploring ? 0.33 : 0.25)) isExploring = !isExploring;
    if (writer.contextTokens > COMPACTION_TOKENS) writer.compact();
    writer.reply(Array.from({ length: dice.next() < 0.15 ? 2 : 1 }, () => someCall(dice, cwd, isExploring)));
    writer.row({ type: "progress", data: { type: "hook_progress", hookEvent: "PostToolUse" } });
  }
  return writer.reply().text;
}

/** Fills `config`, a stand-in for Claude Code's config folder, with 28 days of sessions. Returns their bytes. */
export function generateTranscripts(config: string, wantedBytes: number): number {
  const dice = new Dice();
  let bytes = 0;
  for (let number = 0; bytes < wantedBytes; number++) {
    const project = dice.pick(PROJECTS);
    const facts = {
      sessionId: `session-${number}`,
      cwd: `/home/me/${project}`,
      model: dice.next() < 0.8 ? "claude-opus-5-5" : "claude-sonnet-5-5",
      start: Date.now() - (1 + dice.next() * 27) * DAY_MS,
    };
    const subagent = new TranscriptWriter({ ...facts, agentId: `a${number}` });
    const files = {
      [`${facts.sessionId}.jsonl`]: play(new TranscriptWriter(facts), dice, dice.between(10, 400)),
      [`${facts.sessionId}/subagents/agent-a${number}.jsonl`]: play(subagent, dice, dice.between(3, 40)),
    };
    for (const [name, text] of Object.entries(files)) {
      const path = join(config, "projects", `-home-me-${project}`, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
      bytes += text.length;
    }
  }
  return bytes;
}
