/** What the guard and the gate would have netted, under each assumed behaviour of the model. */

import type { Call } from "../../claude/transcripts/transcript.ts";
import { type Amount, plus, shareOf, sum, weightOf } from "../cost/amount.ts";
import type { Conversation } from "./conversation.ts";
import { type Behaviours, behavioursWith, gateAssumption, netOfStops } from "./gate_model.ts";
import { type JudgedRead, judgeReads, type Moment, momentsOf } from "./gate_replay.ts";
import { GUARD_ASSUMPTION, handOver, netIfIgnored, SCOUT_MODEL } from "./guard_model.ts";
import type { Prices } from "../cost/prices.ts";
import type { Range, Simulated, SimulatedGate } from "../report_format.ts";
import { SumsByKey } from "../cost/sums_by_key.ts";

/** From half the default to about where Read cuts a file anyway. */
const THRESHOLDS = [2500, 5000, 10_000, 15_000];
const ENDS = ["low", "high"] as const;

function rangeOf(outcomes: Amount[], mainCost: Amount): Range {
  const dollars = outcomes.map(({ usd }) => usd);
  const shares = outcomes.toSorted((a, b) => weightOf(a) - weightOf(b)).map((net) => shareOf(net, mainCost));
  return {
    low: Math.min(...dollars),
    high: Math.max(...dollars),
    lowShare: shares[0] ?? 0,
    highShare: shares.at(-1) ?? 0,
  };
}

function isStop({ verdict }: JudgedRead): boolean {
  return verdict.action === "stop";
}

/** The gate at one threshold. */
class GateTrial {
  /** `low` and `high`; and each again without the reads that a followed note would have handed to the scout. */
  readonly nets = new SumsByKey();
  readonly #standAside = new SumsByKey();
  #largeReads = 0;
  #stops = 0;

  constructor(readonly gateTokens: number, private readonly behaviours: Behaviours) {}

  add(conversation: Conversation, moments: Moment[], handedOver: ReadonlySet<Call>): void {
    const reads = judgeReads(moments, this.gateTokens);
    for (const { verdict } of reads.filter(({ call }) => conversation.counts(call))) {
      this.#largeReads++;
      if (verdict.action === "stop") this.#stops++;
      else this.#standAside.add(verdict.action === "stand-aside" ? verdict.reason : "already-stopped");
    }
    const stops = reads.filter(isStop);
    const left = stops.filter(({ call }) => !handedOver.has(call));
    for (const end of ENDS) {
      this.nets.add(end, { amount: netOfStops(stops, conversation.contextCost, this.behaviours[end]) });
      this.nets.add(`${end} beside scout`, {
        amount: netOfStops(left, conversation.contextCost, this.behaviours[end]),
      });
    }
  }

  figures(mainCost: Amount): SimulatedGate {
    return {
      gateTokens: this.gateTokens,
      ...rangeOf(ENDS.map((end) => this.nets.of(end).amount), mainCost),
      largeReads: this.#largeReads,
      stops: this.#stops,
      standAside: this.#standAside.counts(),
    };
  }
}

export class Simulation {
  readonly #behaviours: Behaviours;
  readonly #chosen: GateTrial;
  readonly #trials: GateTrial[];
  readonly #guard = new SumsByKey();
  readonly #leftOut = { guard: new Set<string>(), gate: new Set<string>() };

  constructor(gateTokens: number, private readonly prices: Prices, private readonly ownRate?: number) {
    this.#behaviours = behavioursWith(ownRate);
    this.#chosen = new GateTrial(gateTokens, this.#behaviours);
    this.#trials = THRESHOLDS.filter((tokens) => tokens !== gateTokens)
      .map((tokens) => new GateTrial(tokens, this.#behaviours))
      .concat(this.#chosen).sort((a, b) => a.gateTokens - b.gateTokens);
  }

  /** Where a hook really acted, its effect is in the transcript already, and cannot be had a second time. */
  add(conversation: Conversation, acted: { guard: boolean; gate: boolean }): void {
    const sessionId = conversation.requests.at(-1)?.sessionId ?? "";
    const chains = acted.guard ? [] : conversation.chains;
    const scoutRates = this.prices.ratesOf(SCOUT_MODEL);
    this.#guard.add("ignored", {
      count: chains.flatMap(({ notes }) => notes).filter(({ call }) => conversation.counts(call)).length,
      amount: sum(chains.map((chain) => netIfIgnored(chain, conversation))),
    });
    const { net, spared } = handOver(chains, conversation, scoutRates);
    this.#guard.add("followed", { amount: net });
    if (acted.guard) this.#leftOut.guard.add(sessionId);
    if (acted.gate) this.#leftOut.gate.add(sessionId);
    else this.#addGate(conversation, spared);
  }

  #addGate(conversation: Conversation, handedOver: ReadonlySet<Call>): void {
    const moments = momentsOf(conversation, Math.min(...this.#trials.map(({ gateTokens }) => gateTokens)));
    for (const trial of this.#trials) trial.add(conversation, moments, handedOver);
  }

  figures(mainCost: Amount): Simulated {
    const { count: notes, amount: ignored } = this.#guard.of("ignored");
    const followed = this.#guard.of("followed").amount;
    const { nets } = this.#chosen;
    const together = ENDS.flatMap((end) => [
      plus(ignored, nets.of(end).amount),
      plus(followed, nets.of(`${end} beside scout`).amount),
    ]);
    const { low, high } = this.#behaviours;
    return {
      ...rangeOf(together, mainCost),
      guard: { ...rangeOf([ignored, followed], mainCost), notes },
      gate: this.#chosen.figures(mainCost),
      thresholds: this.#trials.map((trial) => trial.figures(mainCost)),
      secondReadRate: {
        low: high.secondReadRate,
        high: low.secondReadRate,
        source: this.ownRate === undefined ? "assumed" : "measured",
      },
      sessionsLeftOut: { guard: this.#leftOut.guard.size, gate: this.#leftOut.gate.size },
      assumptions: [
        GUARD_ASSUMPTION,
        gateAssumption(this.#behaviours),
        "The work is done as well either way. A read that both would have spared counts once.",
      ],
    };
  }
}
