/** Plays a conversation's calls through the guard's own rules. */

import type { Call, Request } from "../../claude/transcripts/transcript.ts";
import { countBatch, guardAfterPrompt, NEW_GUARD } from "../../guard/count.ts";
import { stepOf } from "../../guard/step.ts";

/** Lookups with no reset between them. */
export interface Chain {
  lookups: Call[];
  /** The last call of each batch that earns a note, and the count that the note gives. */
  notes: { call: Call; count: number }[];
  /** The lookups that the model made once it could have read the first note. */
  afterNote: Call[];
}

export function chainsOf(requests: Request[], every: number): Chain[] {
  const chains: Chain[] = [];
  let chain: Chain | undefined;
  let guard = NEW_GUARD;
  for (const { prompts, calls } of requests) {
    guard = prompts.reduce(guardAfterPrompt, guard);
    if (guard.count === 0) chain = undefined;
    const steps = calls.map((call) => ({ call, step: stepOf(call) }));
    for (const { call, step } of steps) {
      if (step === "reset") chain = undefined;
      if (step !== "lookup") continue;
      if (!chain) chains.push(chain = { lookups: [], notes: [], afterNote: [] });
      chain.lookups.push(call);
      if (chain.notes.length > 0) chain.afterNote.push(call);
    }
    const { state, noteDue } = countBatch(guard, { steps }, every);
    guard = state;
    const last = calls.at(-1);
    if (noteDue && last) chain?.notes.push({ call: last, count: guard.count });
  }
  return chains;
}
