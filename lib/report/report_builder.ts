/** Takes in one transcript after another, and gives each to every part of the report. */

import { SeenIds } from "../claude/transcripts/ids.ts";
import type { Request, Transcript } from "../claude/transcripts/transcript.ts";
import type { ResolvedSettings } from "../config/layers.ts";
import { Bill } from "./cost/bill.ts";
import type { Conversation } from "./replay/conversation.ts";
import { editedPathOf, type GateInput, type SubagentEdit } from "./replay/gate_replay.ts";
import { chainsOf } from "./replay/guard_replay.ts";
import { Measurement } from "./measured/measurement.ts";
import { ContextCost } from "./cost/context_cost.ts";
import { isInPeriod } from "./period.ts";
import { Prices } from "./cost/prices.ts";
import { Reading } from "./cost/reading_cost.ts";
import { recommend } from "./recommendation.ts";
import type { RecordedEvents } from "./measured/recorded_events.ts";
import type { Report } from "./report_format.ts";
import { Simulation } from "./replay/simulation.ts";

interface BuilderOptions {
  resolved: ResolvedSettings;
  since?: number;
  rules: Pick<GateInput, "isExcluded" | "isRiskPath">;
  records: RecordedEvents;
}

export class ReportBuilder {
  readonly #prices: Prices;
  readonly #bill: Bill;
  readonly #reading: Reading;
  readonly #simulation: Simulation;
  readonly #measurement: Measurement;
  readonly #callsCounted = new SeenIds();
  readonly #subagentEdits = new Map<string, SubagentEdit[]>();

  constructor(private readonly options: BuilderOptions) {
    const { resolved: { settings }, records } = options;
    this.#prices = new Prices(settings.prices);
    this.#bill = new Bill(this.#prices);
    this.#reading = new Reading(settings);
    this.#simulation = new Simulation(
      settings.delegationGateTokens,
      this.#prices,
      records.secondReadRate(),
    );
    this.#measurement = new Measurement(records, this.#prices);
  }

  add({ requests, subagentRequests }: Transcript, project: string): void {
    const inPeriod = [...subagentRequests, ...requests].filter(({ time }) =>
      isInPeriod(time, this.options.since)
    );
    const billed = new Set(inPeriod.filter((request) => this.#bill.add(request, project)));
    for (const request of subagentRequests) this.#keepEdits(request);

    const newCalls = new Set(
      inPeriod.flatMap(({ agentId, calls }) => agentId === undefined ? calls : [])
        .filter(({ id }) => this.#callsCounted.add(id)),
    );
    if (newCalls.size === 0 && !requests.some((request) => billed.has(request))) return;
    const conversation = {
      ...this.#replayed(requests, project),
      contextCost: new ContextCost(requests, billed, this.#prices),
      counts: newCalls.has.bind(newCalls),
    };
    this.#reading.add(conversation);
    this.#measurement.add(conversation);
    this.#simulation.add(conversation, this.#measurement.hooksThatActed(conversation));
  }

  #keepEdits({ sessionId, time, calls }: Request): void {
    const edits = this.#subagentEdits.get(sessionId) ?? [];
    for (const path of calls.map(editedPathOf)) if (path && !Number.isNaN(time)) edits.push({ path, time });
    this.#subagentEdits.set(sessionId, edits);
  }

  #replayed(requests: Request[], project: string): Omit<Conversation, "contextCost" | "counts"> {
    const chains = chainsOf(requests, this.options.resolved.settings.guardEvery);
    const edits = this.#subagentEdits.get(requests.at(-1)?.sessionId ?? "") ?? [];
    return {
      ...this.options.rules,
      requests,
      project,
      chains,
      calls: requests.flatMap(({ calls }) => calls),
      lookups: new Set(chains.flatMap(({ lookups }) => lookups)),
      subagentEdits: edits.toSorted((a, b) => a.time - b.time),
    };
  }

  figures(): Omit<Report, "since" | "pricesDate" | "input"> {
    const { unpricedModels, models, projects, days, ...totals } = this.#bill.figures();
    const unpricedExtract = this.#measurement.extractModels().filter((model) =>
      !this.#prices.ratesOf(model).isPriced
    );
    const evidence = {
      simulated: this.#simulation.figures(this.#bill.mainCost),
      measured: this.#measurement.figures(this.#bill),
    };
    return {
      ...totals,
      unpricedModels: [...new Set([...unpricedModels, ...unpricedExtract])],
      ...this.#reading.figures(this.#bill.mainCost),
      ...evidence,
      recommendation: recommend(evidence, this.options.resolved),
      models,
      projects,
      days,
    };
  }
}
