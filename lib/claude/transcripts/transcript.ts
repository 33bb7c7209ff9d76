/** Joins a transcript's rows into prompts, requests and calls. The order is the file's: its clock can run back. */

import { parseJson } from "../../system/json.ts";
import { parseToolCall, type ToolCall } from "../tools.ts";
import { type Block, blocksOf, textOf } from "./fields.ts";
import { sessionIdInName, type TranscriptFile } from "./files.ts";
import { SeenIds } from "./ids.ts";
import { forEachLine } from "./lines.ts";
import { recordedPath } from "./paths.ts";
import { isLocalCommandOutput, promptOf } from "./prompts.ts";
import { parseResult, type ToolResult } from "./results.ts";
import { modelOf, parseRow, type Row, type RowOf, type Usage, usageOf } from "./rows.ts";

export interface Call extends ToolCall {
  id: string;
  /** The position of its request. */
  request: number;
  /** Absent when the session ended first. */
  result?: ToolResult;
  /** The position of the first request that was sent without its result, if that was cleared early. */
  clearedAt?: number;
}

export interface Request {
  id: string;
  /** In its list of the transcript. */
  position: number;
  sessionId: string;
  /** Set on a subagent's request. */
  agentId?: string;
  model: string;
  /** Milliseconds since the epoch; NaN when the row does not say. */
  time: number;
  usage: Usage;
  /** What the person sent since the request before. */
  prompts: string[];
  /** The conversation was compacted since the request before. */
  followsCompaction: boolean;
  calls: Call[];
}

/** A file's conversation, or one part of a very long one. */
export interface Transcript {
  /** The folder that the session started in. */
  project?: string;
  /** Of the main conversation. */
  requests: Request[];
  subagentRequests: Request[];
  brokenLines: number;
}

/**
 * Bounds the memory that one file takes. Past this many requests it is cut at its next compaction, which loses
 * only the task and the count of lookups; past twice as many it is cut anyway. Real sessions have hundreds.
 */
const REQUESTS_PER_PART = 5000;

interface Listener {
  onPart(part: Transcript): void;
  onBytes(count: number): void;
}

class Assembler {
  #part: Transcript = { requests: [], subagentRequests: [], brokenLines: 0 };
  readonly #requests = new Map<string, Request>();
  readonly #calls = new Map<string, Call>();
  readonly #seenRows = new SeenIds();
  readonly #names = new Map<string, string>();
  #prompts: string[] = [];
  #compacted = false;
  #lineNumber = 0;

  constructor(private readonly file: TranscriptFile, private readonly listener: Listener) {}

  endPart(): void {
    this.listener.onPart(this.#part);
    this.#part = { project: this.#part.project, requests: [], subagentRequests: [], brokenLines: 0 };
    this.#requests.clear();
    this.#calls.clear();
  }

  addLine(line: string | undefined): void {
    this.#lineNumber++;
    // Trimming also takes off a byte-order mark.
    const json = line?.trim();
    if (json === "") return;
    const row = parseRow(json && parseJson(json));
    if (row === "broken") this.#part.brokenLines++;
    else if (row !== "bookkeeping") this.#addRow(row);
  }

  #addRow(row: Row): void {
    if (row.cwd) this.#part.project ??= recordedPath(row.cwd);
    if (row.type === "assistant") return this.#addReply(row);
    const blocks = row.type === "user" ? blocksOf(row.message.content) : [];
    if (row.type === "user" && blocks.some(({ type }) => type === "tool_result")) {
      return this.#addResults(blocks, row.toolUseResult);
    }
    if (row.isSidechain || this.#isRepeat(row)) return;
    if (row.type === "system") this.#addNotice(row);
    else if (row.type === "attachment") {
      if (row.attachment.type === "queued_command") this.#addPrompt(blocksOf(row.attachment.prompt));
    } else if (row.isCompactSummary) this.#compacted = true;
    else if (!row.isMeta) this.#addPrompt(blocks);
  }

  /** A resumed session can write its history to the same file again. */
  #isRepeat({ uuid }: Row): boolean {
    return uuid !== undefined && !this.#seenRows.add(uuid);
  }

  /** One copy of a name that thousands of rows repeat. */
  #shared(name: string): string {
    if (!this.#names.has(name)) this.#names.set(name, name);
    return this.#names.get(name) ?? name;
  }

  /** A reply takes a row for each block. Each repeats the usage, whose output count grows as it streams. */
  #addReply(row: RowOf<"assistant">): void {
    const model = modelOf(row);
    if (model === undefined) return;
    const id = row.message.id ?? row.requestId ?? row.uuid ?? `${this.file.path}:${this.#lineNumber}`;
    const request = this.#requests.get(id) ?? this.#startRequest(id, model, row);
    const usage = usageOf(row);
    if (usage.output > request.usage.output) request.usage = usage;
    for (const block of blocksOf(row.message.content)) {
      if (block.type === "tool_use") this.#addCall(request, block, row.cwd);
    }
  }

  #startRequest(id: string, model: string, row: RowOf<"assistant">): Request {
    if (this.#requests.size >= REQUESTS_PER_PART * (this.#compacted ? 1 : 2)) this.endPart();
    const isMain = !row.isSidechain;
    const list = isMain ? this.#part.requests : this.#part.subagentRequests;
    const request = {
      id,
      position: list.length,
      sessionId: this.#shared(row.sessionId ?? sessionIdInName(this.file)),
      agentId: isMain ? undefined : row.agentId ?? "",
      model: this.#shared(model),
      time: Date.parse(row.timestamp ?? ""),
      usage: usageOf(row),
      prompts: isMain ? this.#prompts.splice(0) : [],
      followsCompaction: isMain && this.#compacted,
      calls: [],
    };
    if (isMain) this.#compacted = false;
    list.push(request);
    this.#requests.set(id, request);
    return request;
  }

  #addCall(
    request: Request,
    { id = `${request.id}:${request.calls.length}`, ...block }: Block,
    cwd?: string,
  ): void {
    if (this.#calls.has(id)) return;
    const call: Call = {
      ...parseToolCall(block.name ?? "", block.input),
      id,
      request: request.position,
    };
    call.path &&= this.#shared(recordedPath(call.path, cwd));
    request.calls.push(call);
    this.#calls.set(id, call);
  }

  #addResults(blocks: Block[], details: unknown): void {
    const results = blocks.filter(({ type }) => type === "tool_result");
    for (const block of results) {
      const call = this.#calls.get(block.tool_use_id ?? "");
      // Details that several results share say nothing of any one.
      if (call) call.result ??= parseResult(call.tool, block, results.length === 1 ? details : undefined);
    }
  }

  #addPrompt(blocks: Block[]): void {
    const prompt = promptOf(blocks);
    if (prompt !== undefined) this.#prompts.push(prompt);
    else this.#addOutput(textOf(blocks));
  }

  #addOutput(output: string): void {
    if (isLocalCommandOutput(output) && this.#prompts.at(-1)?.startsWith("/")) this.#prompts.pop();
  }

  #addNotice({ subtype, content, microcompactMetadata }: RowOf<"system">): void {
    if (subtype === "compact_boundary") this.#compacted = true;
    this.#addOutput(content ?? "");
    for (const id of microcompactMetadata?.compactedToolIds ?? []) {
      const call = this.#calls.get(id);
      if (call) call.clearedAt ??= this.#part.requests.length;
    }
  }
}

/** Streams the file. A part holds no result's text. */
export function readTranscript(file: TranscriptFile, listener: Listener): void {
  const assembler = new Assembler(file, listener);
  forEachLine(file.path, (line) => assembler.addLine(line), listener.onBytes);
  assembler.endPart();
}
