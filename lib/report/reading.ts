/** What the main model's reading cost: large reads, chains of lookups, and the files that cost most. */

import type { Call } from "../claude/transcripts/transcript.ts";
import type { Settings } from "../config/settings.ts";
import { isLarge } from "../gate/size.ts";
import { type Amount, shareOf, sum, weightOf } from "./amount.ts";
import type { Conversation } from "./conversation.ts";
import { fullReadOf } from "./gate_replay.ts";
import type { ReadingCost, ReadingFigures } from "./report_format.ts";
import { type Line, Tally } from "./tally.ts";

const FILES_LISTED = 20;

export class Reading {
  readonly #kinds = new Tally();
  readonly #files = new Tally();

  constructor(private readonly settings: Settings) {}

  add({ calls, chains, lookups, meter, counts }: Conversation): void {
    const { delegationGateTokens, guardEvery } = this.settings;
    const book = (tally: Tally, key: string, group: Call[]): void =>
      tally.add(key, {
        count: group.filter(counts).length,
        amount: sum(group.map((call) => meter.result(call))),
      });
    const isLargeRead = (call: Call): boolean => isLarge(fullReadOf(call)?.bytes ?? 0, delegationGateTokens);

    book(this.#kinds, "calls", calls);
    book(this.#kinds, "lookups", [...lookups]);
    book(this.#kinds, "largeReads", calls.filter(isLargeRead));
    book(this.#kinds, "chains", chains.flatMap(({ lookups }) => lookups.length >= guardEvery ? lookups : []));
    book(this.#kinds, "afterNote", chains.flatMap(({ afterNote }) => afterNote));
    book(this.#kinds, "notes", chains.flatMap(({ notes }) => notes.map(({ call }) => call)));
    for (const call of calls) if (call.result?.excerpt && call.path) book(this.#files, call.path, [call]);
  }

  figures(mainCost: Amount): ReadingFigures {
    const cost = ({ count, amount }: Line): ReadingCost => ({
      calls: count,
      costUsd: amount.usd,
      share: shareOf(amount, mainCost),
    });
    const kinds = this.#kinds;
    return {
      toolCalls: kinds.of("calls").count,
      lookups: kinds.of("lookups").count,
      notes: kinds.of("notes").count,
      largeReads: kinds.of("largeReads").count,
      reading: {
        lookups: cost(kinds.of("lookups")),
        chains: cost(kinds.of("chains")),
        afterNote: cost(kinds.of("afterNote")),
        largeReads: cost(kinds.of("largeReads")),
      },
      files: this.#files.ranked().slice(0, FILES_LISTED).filter(({ amount }) => weightOf(amount) > 0)
        .map((line) => ({ path: line.key, ...cost(line) })),
    };
  }
}
