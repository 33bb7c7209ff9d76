/** The gate's verdicts on a conversation. */

import type { Call, Request } from "../../claude/transcripts/transcript.ts";
import type { PathTest } from "../../config/globs.ts";
import { DEFAULT_SETTINGS } from "../../config/settings.ts";
import type { FullRead, SubagentEdit } from "./facts.ts";
import { Replay } from "./replay.ts";

export { editedPathOf, type FullRead, fullReadOf, type SubagentEdit } from "./facts.ts";

export interface JudgedRead extends FullRead {
  verdict: { action: "stop" } | { action: "stand-aside"; reason: string };
}

export interface GateInput {
  requests: Request[];
  project: string;
  lookups: ReadonlySet<Call>;
  subagentEdits: SubagentEdit[];
  isExcluded?: PathTest;
  isRiskPath?: PathTest;
  replay?: Replay;
}

export type Moment = Replay;

export function momentsOf({ replay, project, ...recording }: GateInput, _lowestThreshold: number): Moment[] {
  return [
    replay ??
      new Replay({ ...recording, folders: { project: [project], root: [project] } }, DEFAULT_SETTINGS),
  ];
}

export function judgeReads(moments: Moment[], gateTokens: number): JudgedRead[] {
  return moments.flatMap((replay) => replay.readsAt(gateTokens)).map(({ verdict, ...read }) => ({
    ...read,
    verdict: verdict === "stop" ? { action: "stop" } : { action: "stand-aside", reason: verdict },
  }));
}
