/** The facts that bear on one question, of which a long history has too many to play them all for each. */

import { isLarge } from "../../gate/size.ts";
import type { Task } from "../../store/state_format.ts";
import { carriesOn, NO_TASK } from "../../task/task.ts";
import type { Moment } from "./facts.ts";

/** No task is carried on by more prompts than this one. */
const DEBUGGING: Task = { ...NO_TASK, stage: { stage: "debug", reason: "failed-again" } };

/** From a lookup to the next batch that ends in a reset. The count is zero on either side, so it stands alone. */
export interface Spell {
  moments: Moment[];
  lookups: number;
}

/** Without real stops the guard needs only these, and no ids, which serve to know a batch that is sent twice. */
export function spellsOf(moments: Moment[]): Spell[] {
  const spells: Spell[] = [];
  let open: Spell | undefined;
  for (const moment of moments) {
    const { fact, calls } = moment;
    if (fact.kind === "prompt") open?.moments.push(moment);
    if (fact.kind !== "batch") continue;
    const lookups = fact.calls.reduce((count, { step }) => count + Number(step === "lookup"), 0);
    if (!open && lookups > 0) spells.push(open = { moments: [], lookups: 0 });
    if (!open) continue;
    const steps = fact.calls.map(({ step }) => ({ step }));
    open.lookups += lookups;
    open.moments.push({
      fact: { kind: "batch", only: "guard", calls: steps, bySubagent: false, hasScout: true },
      calls,
    });
    if (steps.findLast(({ step }) => step !== "hold")?.step === "reset") open = undefined;
  }
  return spells;
}

/**
 * For the verdicts on the reads that are large at this threshold: the full reads, and what moves the task on. A prompt
 * whose task has no such read is played without its words, and a failure there not at all.
 */
export function gateMoments(moments: Moment[], gateTokens: number): Moment[] {
  const heard: Moment[] = [];
  let taskMatters = false;
  for (const moment of moments.toReversed()) {
    const { fact } = moment;
    if (fact.kind === "read" && fact.full) {
      const isJudged = isLarge(fact.file.bytes, gateTokens);
      taskMatters ||= isJudged;
      if (isJudged || heard.length > 0) heard.push(moment);
    } else if (fact.kind === "prompt" && heard.length > 0) {
      heard.push(taskMatters ? moment : { ...moment, fact: { ...fact, text: "" } });
      taskMatters &&= carriesOn(DEBUGGING, fact.text);
    } else if (fact.kind === "edit" ? heard.length > 0 : fact.kind === "command-failed" && taskMatters) {
      heard.push(moment);
    }
  }
  return heard.reverse();
}
