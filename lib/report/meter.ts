/** What a token cost for as long as it stayed in one conversation's context. */

import type { Call, Request } from "../claude/transcripts/transcript.ts";
import { type Amount, minus, NOTHING, plus, sum, times } from "./amount.ts";
import { amountAt, contextOf, freshDollars, type Prices, type Rates } from "./prices.ts";
import { resultTokens } from "./tokens.ts";

/** For each request, the position of the first one that follows the next compaction. */
function contextEnds(requests: Request[]): number[] {
  let end = requests.length;
  return requests.toReversed().map(({ position, followsCompaction }) => {
    const own = end;
    if (followsCompaction) end = position;
    return own;
  }).reverse();
}

function freshRate(rates: Rates, { usage }: Request): number {
  const tokens = usage.input + usage.cacheWrite;
  return tokens > 0 ? freshDollars(rates, usage) / tokens : rates.cacheWrite;
}

/** A cache that had expired is not seen, so this errs low. */
function keptRate(rates: Rates, { usage }: Request): number {
  return usage.cacheRead + usage.cacheWrite > 0 ? rates.cacheRead : rates.input;
}

/**
 * A request that is not billed here (a copy, or one outside the period) charges nothing. So a result that a fork
 * inherits costs only its share of the fork's own requests, and every amount adds up across files.
 */
export class Meter {
  readonly #ends: number[];
  /** Undefined for a request that is not billed here. */
  readonly #rates: (Rates | undefined)[];
  /** The price of a token that is new in each request. */
  readonly #entering: Amount[] = [];
  /** The price of keeping a token through all the requests before each position. */
  readonly #keptBefore: Amount[] = [NOTHING];

  constructor(private readonly requests: Request[], billed: ReadonlySet<Request>, prices: Prices) {
    this.#ends = contextEnds(requests);
    this.#rates = requests.map((request) =>
      billed.has(request) ? prices.ratesOf(request.model, contextOf(request.usage)) : undefined
    );
    const held = this.#resultTokensHeld(() => true);
    for (const request of requests) this.#addRequest(request, held[request.position] ?? 0);
  }

  #endOf({ request, clearedAt = Infinity }: Call): number {
    return Math.min(this.#ends[request] ?? 0, clearedAt);
  }

  #resultTokensHeld(isWanted: (call: Call) => boolean): number[] {
    const leaving = new Map<number, number>();
    let held = 0;
    return this.requests.map(({ position, calls }) => {
      const before = held -= leaving.get(position) ?? 0;
      for (const call of calls.filter(isWanted)) {
        const end = this.#endOf(call);
        held += resultTokens(call);
        leaving.set(end, (leaving.get(end) ?? 0) + resultTokens(call));
      }
      return before;
    });
  }

  #addRequest(request: Request, heldTokens: number): void {
    const { position, usage } = request;
    // Results cannot cost more than the context that held them, as they would seem to after a rewind.
    const fit = Math.min(1, contextOf(usage) / Math.max(1, heldTokens));
    const entering = this.#at(position, (rates) => freshRate(rates, request) * fit);
    const kept = this.#at(position, (rates) => keptRate(rates, request) * fit);
    this.#entering.push(entering);
    this.#keptBefore.push(plus(this.#keptBefore[position] ?? NOTHING, kept));
  }

  #at(position: number, dollars: (rates: Rates) => number): Amount {
    const rates = this.#rates[position];
    return rates ? amountAt(rates, dollars(rates)) : NOTHING;
  }

  #keeping(from: number, end: number): Amount {
    return minus(this.#keptBefore[end] ?? NOTHING, this.#keptBefore[from] ?? NOTHING);
  }

  #carrying(after: number, end: number, tokens: number): Amount {
    if (after + 1 >= end) return NOTHING;
    return times(plus(this.#entering[after + 1] ?? NOTHING, this.#keeping(after + 2, end)), tokens);
  }

  /** The cost of a call's result, or of so many tokens in its place. */
  result(call: Call, tokens: number = resultTokens(call)): Amount {
    return this.#carrying(call.request, this.#endOf(call), tokens);
  }

  /** The cost of tokens that join the context after a request, and stay until compaction. */
  text(position: number, tokens: number): Amount {
    return this.#carrying(position, this.#ends[position] ?? 0, tokens);
  }

  /** The cost of tokens that every request holds. */
  everyRequest(tokens: number): Amount {
    return times(this.#keeping(0, this.requests.length), tokens);
  }

  /** The cost of a request's context, less `otherTokens` that are paid for elsewhere, and of its output. */
  #sending(request: Request, outputTokens: number, otherTokens = 0): Amount {
    const context = Math.max(0, contextOf(request.usage) - otherTokens);
    return this.#at(
      request.position,
      (rates) => context * keptRate(rates, request) + outputTokens * rates.output,
    );
  }

  /** The cost of one more request like this one, whose output then stays in the context. */
  roundTrip(position: number, outputTokens?: number): Amount {
    const request = this.requests[position];
    if (!request) return NOTHING;
    const output = outputTokens ?? request.usage.output;
    return plus(this.#sending(request, output), this.text(position, output));
  }

  /** The cost of these calls' results, and of the requests that made no other call. No token counts twice. */
  resultsAndRequests(calls: ReadonlySet<Call>): Amount {
    const held = this.#resultTokensHeld((call) => calls.has(call));
    const requests = this.requests
      .filter((request) => request.calls.length > 0 && request.calls.every((call) => calls.has(call)))
      .map((request) => this.#sending(request, request.usage.output, held[request.position]));
    return sum([...calls].map((call) => this.result(call)).concat(requests));
  }

  /** Dollars spent elsewhere on a request's behalf, booked as that request is: once, and priced or not. */
  onBehalfOf(position: number, dollars: number): Amount {
    return this.#at(position, () => dollars);
  }
}
