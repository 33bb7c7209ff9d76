/** The replay's driver: plays one conversation's facts through the core, under whatever settings are asked for. */

import type { Call } from "../../claude/transcripts/transcript.ts";
import type { SessionSettings } from "../../config/settings.ts";
import { isLarge } from "../../gate/size.ts";
import { advance } from "../../session/advance.ts";
import type { BatchFact } from "../../session/fact.ts";
import type { Outcome } from "../../session/outcome.ts";
import { newState } from "../../session/start.ts";
import type { StoreEvent } from "../../store/event_format.ts";
import { type FullRead, type Moment, momentsOf, type Recording } from "./facts.ts";

/** Lookups with no reset between them. */
export interface Chain {
  lookups: Call[];
  /** The last call of each batch that earns a note, and the count that the note gives. */
  notes: { call: Call; count: number }[];
  /** The lookups that the model made once it could have read the first note. */
  afterNote: Call[];
}

export interface JudgedRead extends FullRead {
  /** `stop`, or the code of the reason to stand aside. */
  verdict: string;
}

function play(
  moments: Moment[],
  settings: SessionSettings,
  hear: (moment: Moment, outcome: Outcome) => void,
): void {
  let state = newState(settings);
  for (const moment of moments) {
    const outcome = advance(state, moment.fact);
    state = outcome.state;
    hear(moment, outcome);
  }
}

/** Sorts a batch's lookups into chains. `open` is the chain so far; returns the one that the batch leaves open. */
function extendChains(
  chains: Chain[],
  open: Chain | undefined,
  batch: BatchFact,
  calls: Call[],
): Chain | undefined {
  return calls.reduce((chain, call, index) => {
    const step = batch.calls[index]?.step;
    if (step !== "lookup") return step === "reset" ? undefined : chain;
    if (!chain) chains.push(chain = { lookups: [], notes: [], afterNote: [] });
    chain.lookups.push(call);
    if (chain.notes.length > 0) chain.afterNote.push(call);
    return chain;
  }, open);
}

export class Replay {
  readonly #moments: Moment[];
  readonly #hasRealStops: boolean;

  constructor(recording: Recording, private readonly settings: SessionSettings) {
    this.#moments = momentsOf(recording);
    this.#hasRealStops = this.#moments.some(({ fact }) => fact.kind === "stop-allowed");
  }

  /** What the hooks would have recorded. */
  events(): StoreEvent[] {
    const all: StoreEvent[] = [];
    play(this.#moments, this.settings, (_, { events }) => all.push(...events));
    return all;
  }

  /** With the guard at this pace, and the gate as it really was. */
  chainsAt(guardEvery: number): Chain[] {
    const delegation = this.#hasRealStops ? "on" : "off";
    const chains: Chain[] = [];
    let open: Chain | undefined;
    play(
      this.#moments,
      { ...this.settings, guard: "shadow", guardEvery, delegation },
      ({ fact, calls }, outcome) => {
        if (fact.kind === "prompt" && outcome.state.guard.count === 0) open = undefined;
        if (fact.kind === "batch") open = extendChains(chains, open, fact, calls);
        const [call, note] = [calls.at(-1), outcome.events.find((event) => event.type === "note")];
        if (call && note) open?.notes.push({ call, count: note.count });
      },
    );
    return chains;
  }

  /** The gate's verdict on each full read that is large at this threshold. */
  readsAt(delegationGateTokens: number): JudgedRead[] {
    const last = this.#moments.findLastIndex(({ fact }) =>
      fact.kind === "read" && fact.full && isLarge(fact.file.bytes, delegationGateTokens)
    );
    const settings = { ...this.settings, guard: "off", delegation: "shadow", delegationGateTokens } as const;
    const reads: JudgedRead[] = [];
    play(this.#moments.slice(0, last + 1), settings, ({ fact, calls: [call] }, { events: [event] }) => {
      if (fact.kind !== "read" || !fact.full || !call || !event) return;
      const verdict = event.type === "stand-aside"
        ? event.reason
        : event.type === "stop"
        ? "stop"
        : "already-stopped";
      reads.push({ call, path: fact.file.path, bytes: fact.file.bytes, verdict });
    });
    return reads;
  }
}
