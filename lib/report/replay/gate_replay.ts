/** Plays a conversation through the gate's own rules. */

import { withinProject } from "../../claude/transcripts/paths.ts";
import type { Call, Request } from "../../claude/transcripts/transcript.ts";
import type { PathTest } from "../../config/globs.ts";
import { isFullRead, isLarge } from "../../gate/size.ts";
import { type GateState, NEW_GATE } from "../../gate/state.ts";
import { gateAfterEdit, gateAfterFailure, gateAfterPrompt } from "../../gate/task_changes.ts";
import { judgeRead, type Verdict } from "../../gate/verdict.ts";
import { EDIT_TOOLS } from "../../claude/tools.ts";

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

/** A large read, and the gate as prompts, edits and failures had left it. No threshold changes those. */
export interface Moment {
  read: FullRead;
  excluded: boolean;
  gate: GateState;
}

class TaskReplay {
  readonly moments: Moment[] = [];
  #gate: GateState = NEW_GATE;
  #editsApplied = 0;

  constructor(private readonly input: GateInput, private readonly reads: Map<Call, FullRead>) {
    for (const { position, time, prompts, calls } of input.requests) {
      if (this.moments.length === reads.size) return;
      this.#applySubagentEdits(time);
      for (const text of prompts) {
        const prompt = { text, id: String(position), project: input.project };
        this.#gate = gateAfterPrompt(this.#gate, prompt, this.#isRiskPath);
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
    const read = this.reads.get(call);
    const edited = editedPathOf(call);
    if (read) {
      this.moments.push({
        read,
        excluded: this.#matches(this.input.isExcluded, read.path),
        gate: this.#gate,
      });
    }
    if (edited !== undefined) this.#edit(edited);
    if (call.command !== undefined && call.result?.commandFailed && !this.input.lookups.has(call)) {
      this.#gate = gateAfterFailure(this.#gate, call.command);
    }
  }
}

export function momentsOf(input: GateInput, lowestThreshold: number): Moment[] {
  const reads = input.requests.flatMap(({ calls }) => calls.flatMap((call) => fullReadOf(call) ?? []))
    .filter(({ bytes }) => isLarge(bytes, lowestThreshold));
  return new TaskReplay(input, new Map(reads.map((read) => [read.call, read]))).moments;
}

/** A transcript shows only the reads that returned text, and nothing of the disk or of other hooks. */
const PLAIN_READ = {
  device: "",
  inode: "",
  kind: "text",
  full: true,
  bySubagent: false,
  otherHook: false,
} as const;

/** The gate's verdict on each read that is large at this threshold. */
export function judgeReads(moments: Moment[], gateTokens: number): JudgedRead[] {
  let last = NEW_GATE;
  return moments.filter(({ read }) => isLarge(read.bytes, gateTokens)).map(({ read, excluded, gate }) => {
    const { call: { id, allowLarge }, path } = read;
    const before = gate.task.number === last.task.number ? { ...last, task: gate.task } : gate;
    const { state, verdict } = judgeRead(before, { ...PLAIN_READ, id, path, allowLarge, excluded });
    last = state;
    return { ...read, verdict };
  });
}
