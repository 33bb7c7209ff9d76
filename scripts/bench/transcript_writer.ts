/** Writes transcripts as Claude Code does, for the benchmark and for tests. */

export interface ScriptedCall {
  tool: string;
  input: object;
  id?: string;
  /** Without one, the session ended before the call did. */
  result?: string;
  details?: unknown;
  isError?: boolean;
}

interface SessionFacts {
  sessionId?: string;
  cwd?: string;
  model?: string;
  start?: number;
  /** Makes it a subagent's conversation. */
  agentId?: string;
}

const SYSTEM_TOKENS = 20_000;
const OUTPUT_TOKENS = 150;
const SECONDS_PER_ROW = 2;
const SOURCE_LINE = '  const total = sum(rows, "price"); // net\n';

export function sourceText(bytes: number): string {
  return SOURCE_LINE.repeat(Math.ceil(bytes / SOURCE_LINE.length)).slice(0, bytes);
}

/** A Read that returned `content`, or that many bytes. */
export function read(
  path: string,
  content: number | string,
  input: object = {},
  totalLines?: number,
): ScriptedCall {
  const text = typeof content === "string" ? content : sourceText(content);
  const lines = text.split("\n");
  const file = {
    filePath: path,
    content: text,
    numLines: lines.length,
    totalLines: totalLines ?? lines.length,
  };
  return {
    tool: "Read",
    input: { file_path: path, ...input },
    result: lines.map((line, index) => `${index + 1}\t${line}`).join("\n"),
    details: { type: "text", file },
  };
}

export function bash(command: string, output = "ok"): ScriptedCall {
  return {
    tool: "Bash",
    input: { command },
    result: output,
    details: { stdout: output, interrupted: false },
  };
}

export function edit(path: string): ScriptedCall {
  return { tool: "Edit", input: { file_path: path, old_string: "a", new_string: "b" }, result: "Updated." };
}

export class TranscriptWriter {
  readonly lines: string[] = [];
  readonly facts: SessionFacts & { sessionId: string; start: number };
  #cached = 0;
  #fresh = SYSTEM_TOKENS;

  constructor(facts: SessionFacts = {}) {
    this.facts = {
      sessionId: "s1",
      cwd: "/work/shop",
      model: "claude-opus-5-5",
      start: Date.now(),
      ...facts,
    };
  }

  get text(): string {
    return this.lines.map((line) => `${line}\n`).join("");
  }

  get contextTokens(): number {
    return this.#cached + this.#fresh;
  }

  #id(kind: string): string {
    return `${kind}_${this.facts.agentId ?? this.facts.sessionId}_${this.lines.length}`;
  }

  row(fields: object): this {
    const { sessionId, cwd, start, agentId } = this.facts;
    const timestamp = new Date(start + this.lines.length * SECONDS_PER_ROW * 1000).toISOString();
    const place = { parentUuid: null, isSidechain: agentId !== undefined, agentId, cwd, sessionId };
    this.lines.push(
      JSON.stringify({ ...place, version: "2.1.358", uuid: this.#id("row"), timestamp, ...fields }),
    );
    return this;
  }

  prompt(content: unknown, fields: object = {}): this {
    return this.row({ type: "user", message: { role: "user", content }, ...fields });
  }

  /** One request, with a row for each block, and then its results. The usage follows the context unless given. */
  reply(calls: ScriptedCall[] = [], givenUsage?: object): this {
    const id = this.#id("msg");
    const usage = givenUsage ?? {
      input_tokens: 3,
      cache_creation_input_tokens: this.#fresh,
      cache_read_input_tokens: this.#cached,
      output_tokens: OUTPUT_TOKENS,
    };
    const named = calls.map((call, index) => ({ id: `${this.#id("toolu")}_${index}`, ...call }));
    const uses = named.map(({ id, tool, input }) => ({ type: "tool_use", id, name: tool, input }));
    for (const block of [{ type: "text", text: "Working on it." }, ...uses]) {
      const message = { id, role: "assistant", model: this.facts.model, content: [block], usage };
      this.row({ type: "assistant", requestId: `req_${id}`, message });
    }
    this.#cached = this.contextTokens;
    this.#fresh = OUTPUT_TOKENS;
    for (const { id, result, details, isError } of named) {
      if (result === undefined) continue;
      this.#fresh += Math.ceil(result.length / 2.3);
      const block = { type: "tool_result", tool_use_id: id, content: result, is_error: isError };
      this.prompt([block], { toolUseResult: details });
    }
    return this;
  }

  compact(): this {
    this.#cached = 0;
    this.#fresh = SYSTEM_TOKENS;
    return this.row({ type: "system", subtype: "compact_boundary" }).prompt("So far...", {
      isCompactSummary: true,
    });
  }
}
