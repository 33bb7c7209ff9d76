/** What a model's tokens cost. */

import type { Usage } from "../../claude/transcripts/rows.ts";
import type { PriceOverride } from "../../config/settings.ts";
import type { Amount } from "./amount.ts";
import { type ListedPrice, PRICE_LIST } from "./price_list.ts";

/** Only its ratios matter, unless priced and unpriced models share a report. */
const STAND_IN: ListedPrice = { input: 4, output: 20 };

/** Dollars per token. */
export interface Rates extends Required<PriceOverride> {
  isPriced: boolean;
}

/** Takes off what a provider, a date or a context size adds to an id. The version always stays whole. */
function modelName(id: string): string {
  return id.toLowerCase()
    .replace(/^.*?\b(?=claude-)/, "")
    .replace(/\[\w+\]|@\w+|-(?:20\d{6}|latest|v\d+(?::\w+)*)(?![a-z\d])/g, "")
    .replace(/^claude-.*/, (name) => name.replace(/(?<=\d)\.(?=\d)/g, "-").replace(/-0$/, ""));
}

export function contextOf({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

export function amountAt({ isPriced }: Rates, dollars: number): Amount {
  return isPriced ? { usd: dollars, unpriced: 0 } : { usd: 0, unpriced: dollars };
}

/** For the tokens that did not come from the cache. A write of unknown lifetime is priced at five minutes. */
export function freshDollars(rates: Rates, { input, cacheWrite, cacheWrite1h = 0 }: Usage): number {
  return input * rates.input + (cacheWrite - cacheWrite1h) * rates.cacheWrite +
    cacheWrite1h * rates.cacheWrite1h;
}

export class Prices {
  /** By name, and by each id that has been asked for. */
  readonly #known = new Map<string, ListedPrice | undefined>();

  constructor(overrides: Record<string, PriceOverride>) {
    for (const [models, price] of PRICE_LIST) {
      for (const model of models) this.#known.set(`claude-${model}`, price);
    }
    for (const [id, price] of Object.entries(overrides)) this.#known.set(modelName(id), price).set(id, price);
  }

  #priceOf(model: string): ListedPrice | undefined {
    if (!this.#known.has(model)) this.#known.set(model, this.#known.get(modelName(model)));
    return this.#known.get(model);
  }

  ratesOf(model: string, contextTokens = 0): Rates {
    const listed = this.#priceOf(model);
    const { input, output, cacheRead, cacheWrite, cacheWrite1h, longContext } = listed ?? STAND_IN;
    const scale = (longContext && contextTokens > longContext.tokens ? longContext.factor : 1) / 1e6;
    return {
      isPriced: listed !== undefined,
      input: input * scale,
      output: output * scale,
      cacheRead: (cacheRead ?? input * 0.1) * scale,
      cacheWrite: (cacheWrite ?? input * 1.25) * scale,
      cacheWrite1h: (cacheWrite1h ?? input * 2) * scale,
    };
  }

  costOf(model: string, usage: Usage): Amount {
    const rates = this.ratesOf(model, contextOf(usage));
    const { output, cacheRead } = usage;
    return amountAt(rates, freshDollars(rates, usage) + cacheRead * rates.cacheRead + output * rates.output);
  }
}
