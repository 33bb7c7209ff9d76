/** What a chain of lookups would have cost or saved with the guard on. */

import { noteText } from "../guard/note.ts";
import { type Amount, minus, NOTHING, sum, times } from "./amount.ts";
import type { Conversation } from "./conversation.ts";
import type { Chain } from "./guard_replay.ts";
import type { Meter } from "./meter.ts";
import type { Rates } from "./prices.ts";
import { resultTokens, textTokens } from "./tokens.ts";

export const SCOUT_MODEL = "claude-haiku-5-5";
/** The scout's first request is 10 KB. */
const SCOUT_START_TOKENS = textTokens(10_000);
/** It is asked for 300 words. Subagents that are given no limit answer in 2,600 tokens. */
const ANSWER_TOKENS = 1500;
/** The output of an Agent call, and of the reply that waits for it: a subagent runs in the background. */
const HANDOVER_TOKENS = [250, 50];
const LOOKUP_OUTPUT_TOKENS = 100;

export const GUARD_ASSUMPTION =
  "Guard: from a model that ignores every note, to one that hands the rest of each chain to the scout. " +
  `That takes two requests, the same lookups on Haiku, and an answer of ${ANSWER_TOKENS} tokens which is all it needs.`;

export function noteCost(meter: Meter, position: number, count: number): Amount {
  return meter.text(position, textTokens(noteText(count, true).length));
}

/** The scout makes the same lookups, one to a request. */
function scoutDollars({ afterNote }: Chain, rates: Rates): number {
  let context = SCOUT_START_TOKENS;
  let dollars = context * rates.cacheWrite + ANSWER_TOKENS * rates.output;
  for (const call of afterNote) {
    const added = resultTokens(call) + LOOKUP_OUTPUT_TOKENS;
    dollars += context * rates.cacheRead + added * rates.cacheWrite + LOOKUP_OUTPUT_TOKENS * rates.output;
    context += added;
  }
  return dollars;
}

/** A request is spared only if it did nothing but look up. */
function sparedRequests({ afterNote }: Chain, { requests, lookups, meter }: Conversation): Amount[] {
  return [...new Set(afterNote.map(({ request }) => request))]
    .filter((position) => requests[position]?.calls.every((call) => lookups.has(call)))
    .map((position) => meter.roundTrip(position, LOOKUP_OUTPUT_TOKENS));
}

export function netIfIgnored({ notes }: Chain, { meter }: Conversation): Amount {
  return times(sum(notes.map(({ call, count }) => noteCost(meter, call.request, count))), -1);
}

export function netIfFollowed(chain: Chain, conversation: Conversation, scoutRates: Rates): Amount {
  const { meter } = conversation;
  const { notes: [note], afterNote: [first] } = chain;
  if (!note) return NOTHING;
  if (!first) return netIfIgnored(chain, conversation);
  const saved = [
    ...chain.afterNote.map((call) => meter.result(call)),
    ...sparedRequests(chain, conversation),
  ];
  const spent = [
    noteCost(meter, note.call.request, note.count),
    ...HANDOVER_TOKENS.map((tokens) => meter.roundTrip(first.request, tokens)),
    meter.onBehalfOf(first.request, scoutDollars(chain, scoutRates)),
    meter.text(first.request, ANSWER_TOKENS),
  ];
  return minus(sum(saved), sum(spent));
}
