/** Plays a conversation through the gate's own rules. */

import { withinProject } from "../claude/transcripts/paths.ts";
import type { Call, Request } from "../claude/transcripts/transcript.ts";
import type { PathTest } from "../config/globs.ts";
import { isFullRead, isLarge } from "../gate/size.ts";
import { type GateState, NEW_GATE } from "../gate/state.ts";
import { gateAfterEdit, gateAfterFailure, gateAfterPrompt } from "../gate/task_changes.ts";
import { judgeRead, type Verdict } from "../gate/verdict.ts";
import { EDIT_TOOLS } from "../task/edit_tools.ts";

export interface FullRead {
  call: Call;
  path: string;
  /** Of the whole file, which is more than came back when Read cut it. */
  bytes: number;
}

export interface JudgedRead extends FullRead {
  verdict: Verdict;
}

export interface SubagentEdit {
  path: string;
  time: number;
}

export interface GateInput {
  requests: Request[];
  project: string;
  lookups: ReadonlySet<Call>;
  /** In order of time. */
  subagentEdits: SubagentEdit[];
  isExcluded: PathTest;
  isRiskPath: PathTest;
}

export function fullReadOf(call: Call): FullRead | undefined {
  const { path, result } = call;
  if (path === undefined || !result?.excerpt || result.excerpt.isStop) return undefined;
  const { bytes, lines, totalLines } = result.excerpt;
  if (!isFullRead(call, (limit) => totalLines === undefined ? lines >= limit : totalLines > limit)) {
    return undefined;
  }
  return { call, path, bytes: bytes * Math.max(1, (totalLines ?? lines) / Math.max(1, lines)) };
}

/** Only an edit that succeeded reaches the gate. */
export function editedPathOf({ tool, path, result }: Call): string | undefined {
  return EDIT_TOOLS.includes(tool) && result?.isError === false ? path : undefined;
}

class GateReplay {
  readonly reads: JudgedRead[] = [];
  #gate: GateState = NEW_GATE;
  #editsApplied = 0;

  constructor(private readonly input: GateInput, private readonly gateTokens: number) {
    for (const { position, time, prompts, calls } of input.requests) {
      this.#applySubagentEdits(time);
      for (const text of prompts) {
        this.#gate = gateAfterPrompt(this.#gate, { text, id: String(position) }, this.#isRiskPath);
      }
      for (const call of calls) this.#apply(call);
    }
  }

  #matches(test: PathTest, path: string): boolean {
    return test(withinProject(this.input.project, path)) || test(path);
  }

  readonly #isRiskPath = (path: string): boolean => this.#matches(this.input.isRiskPath, path);

  /** Subagents have files of their own, so only the clock can place their edits. */
  #applySubagentEdits(now: number): void {
    for (;; this.#editsApplied++) {
      const edit = this.input.subagentEdits[this.#editsApplied];
      if (!edit || !(edit.time <= now)) return;
      this.#edit(edit.path);
    }
  }

  #edit(path: string): void {
    const file = { path, projectPath: withinProject(this.input.project, path) };
    this.#gate = gateAfterEdit(this.#gate, file, this.#isRiskPath);
  }

  #apply(call: Call): void {
    const read = fullReadOf(call);
    const edited = editedPathOf(call);
    if (read && isLarge(read.bytes, this.gateTokens)) this.#judge(read);
    if (edited !== undefined) this.#edit(edited);
    if (call.command !== undefined && call.result?.commandFailed && !this.input.lookups.has(call)) {
      this.#gate = gateAfterFailure(this.#gate, call.command);
    }
  }

  #judge(read: FullRead): void {
    const { call: { id, allowLarge }, path } = read;
    const { state, verdict } = judgeRead(this.#gate, {
      id,
      path,
      device: "",
      inode: "",
      kind: "text",
      full: true,
      bySubagent: false,
      allowLarge,
      excluded: this.#matches(this.input.isExcluded, path),
      otherHook: false,
    });
    this.#gate = state;
    this.reads.push({ ...read, verdict });
  }
}

/** The gate's verdict on each full read that is large at this threshold. */
export function judgeReads(input: GateInput, gateTokens: number): JudgedRead[] {
  return new GateReplay(input, gateTokens).reads;
}
