/** What the requests cost, each counted once however many files repeat it. */

import { idKey } from "../../claude/transcripts/ids.ts";
import type { Tokens, Usage } from "../../claude/transcripts/rows.ts";
import type { Request } from "../../claude/transcripts/transcript.ts";
import { type Amount, NOTHING, plus, shareOf, weightOf } from "./amount.ts";
import type { Prices } from "./prices.ts";
import type { BillFigures, ModelCost, ProjectCost } from "../report_format.ts";
import { SumsByKey } from "./sums_by_key.ts";

const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

function addTokens(a: Tokens, b: Tokens): Tokens {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cacheRead: a.cacheRead + b.cacheRead,
    cacheWrite: a.cacheWrite + b.cacheWrite,
  };
}

/** By the person's own clock. */
function dayOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

interface Account {
  requests: number;
  main: Amount;
  subagents: Amount;
  tokens: Tokens;
}

const EMPTY: Account = { requests: 0, main: NOTHING, subagents: NOTHING, tokens: NO_TOKENS };

function merge(a: Account, b: Account): Account {
  return {
    requests: a.requests + b.requests,
    main: plus(a.main, b.main),
    subagents: plus(a.subagents, b.subagents),
    tokens: addTokens(a.tokens, b.tokens),
  };
}

function book(accounts: Map<string, Account>, key: string, entry: Account): void {
  accounts.set(key, merge(accounts.get(key) ?? EMPTY, entry));
}

function costOf({ main, subagents }: Account): Amount {
  return plus(main, subagents);
}

function ranked(accounts: Map<string, Account>): [string, Account][] {
  return [...accounts].sort(([, a], [, b]) => weightOf(costOf(b)) - weightOf(costOf(a)));
}

export class Bill {
  /** The cost of each subagent, by its id. */
  readonly agents = new SumsByKey();
  readonly agentModels = new Map<string, string>();
  readonly #outputBilled = new Map<number, number>();
  readonly #models = new Map<string, Account>();
  readonly #sessions = new Map<string, Account>();
  readonly #days = new Map<string, Account>();
  readonly #projects = new Map<string, string>();
  readonly #mainSessions = new Set<string>();
  #total = EMPTY;

  constructor(private readonly prices: Prices) {}

  get mainCost(): Amount {
    return this.#total.main;
  }

  /** Returns whether the request is new. A copy made in mid-reply may have had less output than this one. */
  add(request: Request, project: string): boolean {
    const { id, sessionId, agentId, usage } = request;
    if (agentId === undefined) this.#mainSessions.add(sessionId);
    // A subagent may work in another folder than its session.
    if (agentId === undefined || !this.#projects.has(sessionId)) this.#projects.set(sessionId, project);
    const key = idKey(id);
    const billed = this.#outputBilled.get(key);
    if (billed !== undefined && billed >= usage.output) return false;
    this.#outputBilled.set(key, usage.output);
    if (billed === undefined) this.#book(request, usage, 1);
    else this.#book(request, { ...NO_TOKENS, output: usage.output - billed }, 0);
    return billed === undefined;
  }

  #book({ model, sessionId, agentId, time }: Request, usage: Usage, requests: number): void {
    const amount = this.prices.costOf(model, usage);
    const entry = {
      ...EMPTY,
      requests,
      tokens: usage,
      [agentId === undefined ? "main" : "subagents"]: amount,
    };
    this.#total = merge(this.#total, entry);
    book(this.#models, model, entry);
    book(this.#sessions, sessionId, entry);
    if (!Number.isNaN(time)) book(this.#days, dayOf(time), entry);
    if (agentId) {
      this.agents.add(agentId, { amount });
      this.agentModels.set(agentId, model);
    }
  }

  #split(account: Account): Omit<ProjectCost, "project"> {
    const cost = costOf(account);
    return {
      requests: account.requests,
      costUsd: cost.usd,
      subagentCostUsd: account.subagents.usd,
      share: shareOf(cost, costOf(this.#total)),
      subagentShare: shareOf(account.subagents, costOf(this.#total)),
    };
  }

  #modelCosts(): ModelCost[] {
    return ranked(this.#models).map(([model, account]) => ({
      model,
      ...this.#split(account),
      ...(this.prices.ratesOf(model).isPriced ? {} : { costUsd: null, subagentCostUsd: null }),
      tokens: account.tokens,
    }));
  }

  #projectCosts(): ProjectCost[] {
    const projects = new Map<string, Account>();
    for (const [sessionId, account] of this.#sessions) {
      book(projects, this.#projects.get(sessionId) ?? "", account);
    }
    return ranked(projects).map(([project, account]) => ({ project, ...this.#split(account) }));
  }

  figures(): BillFigures {
    const { share: _, ...total } = this.#split(this.#total);
    const models = this.#modelCosts();
    return {
      sessions: this.#mainSessions.size,
      ...total,
      tokens: this.#total.tokens,
      unpricedModels: models.filter(({ costUsd }) => costUsd === null).map(({ model }) => model),
      models,
      projects: this.#projectCosts(),
      days: [...this.#days].sort(([a], [b]) => a < b ? -1 : 1)
        .map(([day, account]) => ({ day, ...this.#split(account) })),
    };
  }
}
