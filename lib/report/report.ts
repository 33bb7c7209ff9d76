/** Builds the report, holding one transcript at a time. */

import { basename, dirname, join } from "node:path";
import {
  findTranscripts,
  isSubagentFile,
  sessionIdInName,
  type TranscriptFile,
} from "../claude/transcripts/files.ts";
import { readTranscript, type Request, type Transcript } from "../claude/transcripts/transcript.ts";
import { compileGlobs } from "../config/globs.ts";
import type { ResolvedSettings } from "../config/layers.ts";
import { EVENTS_FILE, sharedFolder, STORE_NAME } from "../store/locations.ts";
import { errorCode, isMissing } from "../system/errors.ts";
import { Bill } from "./bill.ts";
import type { Conversation } from "./conversation.ts";
import { editedPathOf, type GateInput, type SubagentEdit } from "./gate_replay.ts";
import { chainsOf } from "./guard_replay.ts";
import { Measurement } from "./measurement.ts";
import { Meter } from "./meter.ts";
import { PRICES_DATE } from "./price_list.ts";
import { Prices } from "./prices.ts";
import { Reading } from "./reading.ts";
import { recommend } from "./recommendation.ts";
import { Records } from "./records.ts";
import type { Report } from "./report_format.ts";
import { Simulation } from "./simulation.ts";

export interface ReportOptions {
  paths: string[];
  /** Milliseconds since the epoch. */
  since?: number;
  resolved: ResolvedSettings;
  onProgress?: (bytesRead: number, bytesInAll: number) => void;
}

type PathRules = Pick<GateInput, "isExcluded" | "isRiskPath">;

function isOwnData(path: string): boolean {
  return dirname(path) === sharedFolder() || path.endsWith(join(STORE_NAME, EVENTS_FILE));
}

/** Subagents first, as their edits bear on their session. Then the longest, so that a copy adds nothing. */
function inReadingOrder(files: TranscriptFile[]): TranscriptFile[] {
  return files.toSorted((a, b) => Number(isSubagentFile(b)) - Number(isSubagentFile(a)) || b.bytes - a.bytes);
}

class Books {
  readonly records: Records;
  readonly #prices: Prices;
  readonly #bill: Bill;
  readonly #reading: Reading;
  readonly #simulation: Simulation;
  readonly #measurement: Measurement;
  readonly #callsCounted = new Set<string>();
  readonly #subagentEdits = new Map<string, SubagentEdit[]>();

  constructor(private readonly options: ReportOptions, private readonly rules: PathRules, stores: string[]) {
    const { settings } = options.resolved;
    this.records = new Records(stores, (time) => this.#isInPeriod(time));
    this.#prices = new Prices(settings.prices);
    this.#bill = new Bill(this.#prices);
    this.#reading = new Reading(settings);
    this.#simulation = new Simulation(
      settings.delegationGateTokens,
      this.#prices,
      this.records.secondReadRate(),
    );
    this.#measurement = new Measurement(this.records, this.#prices);
  }

  /** What has no time is taken in. */
  #isInPeriod(time: number): boolean {
    return !(time < (this.options.since ?? -Infinity));
  }

  add({ requests, subagentRequests }: Transcript, project: string): void {
    const inPeriod = [...subagentRequests, ...requests].filter(({ time }) => this.#isInPeriod(time));
    const billed = new Set(inPeriod.filter((request) => this.#bill.add(request, project)));
    for (const request of subagentRequests) this.#keepEdits(request);

    const newCalls = new Set(
      inPeriod.flatMap(({ agentId, calls }) => agentId === undefined ? calls : [])
        .filter(({ id }) => this.#callsCounted.size < this.#callsCounted.add(id).size),
    );
    if (newCalls.size === 0 && !requests.some((request) => billed.has(request))) return;
    const conversation = {
      ...this.#replayed(requests, project),
      meter: new Meter(requests, billed, this.#prices),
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

  #replayed(requests: Request[], project: string): Omit<Conversation, "meter" | "counts"> {
    const chains = chainsOf(requests, this.options.resolved.settings.guardEvery);
    const edits = this.#subagentEdits.get(requests.at(-1)?.sessionId ?? "") ?? [];
    return {
      ...this.rules,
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

export async function buildReport(options: ReportOptions): Promise<Report> {
  const { paths, since, resolved: { settings }, onProgress } = options;
  const found = findTranscripts(paths, isOwnData);
  const files = inReadingOrder(
    found.files.filter(({ modified }) => since === undefined || modified >= since),
  );
  const rules = {
    isExcluded: await compileGlobs(settings.gateExclude),
    isRiskPath: await compileGlobs(settings.riskPaths),
  };
  const stores = files.map((file) => join(dirname(file.path), sessionIdInName(file), STORE_NAME));
  const books = new Books(options, rules, stores);
  const input = {
    paths,
    files: found.files.length,
    bytes: files.reduce((total, { bytes }) => total + bytes, 0),
    brokenLines: books.records.brokenLines,
    unreadable: [...found.unreadable, ...books.records.unreadable],
  };

  let bytesRead = 0;
  for (const file of files) {
    try {
      const transcript = readTranscript(file, (count) => onProgress?.(bytesRead += count, input.bytes));
      input.brokenLines += transcript.brokenLines;
      books.add(transcript, transcript.project ?? basename(dirname(file.path)));
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      if (!isMissing(error)) input.unreadable.push(file.path);
    }
  }
  const period = {
    since: since === undefined ? null : new Date(since).toISOString(),
    pricesDate: PRICES_DATE,
  };
  return { ...period, ...books.figures(), input };
}
