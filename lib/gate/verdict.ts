/** The gate's verdict on a large read. The live hook, shadow mode and the report's replay all call this. */

import type { Stage } from "../task/stage.ts";
import type { FileIdentity } from "../system/file_identity.ts";
import { type GateState, stopMarkOf, withMarkChanged } from "./state.ts";

/** Both bound the state. */
const MAX_STOPS = 64;
const REMEMBERED_READS = 32;

/** Read shows these as pictures or cells, not as lines. */
const RENDERED_FILE = /\.(png|jpe?g|gif|webp|pdf|ipynb)$/i;
const INSTRUCTIONS =
  /(^|\/)((CLAUDE(\.local)?|AGENTS|SKILL)\.md$|\.claude\/(?!worktrees\/).*\.(md|mdx|markdown)$)/i;

export interface LargeRead extends FileIdentity {
  id?: string;
  /** The path as Read was given it, when a link makes that differ from `path`. */
  alias?: string;
  kind: "text" | "binary" | "not-regular";
  full: boolean;
  bySubagent: boolean;
  allowLarge: boolean;
  /** It matches `gateExclude`. */
  excluded: boolean;
  /** Another hook may redirect or redact this Read, which an outline would undo. */
  otherHook: boolean;
}

export type AsideReason =
  | "subagent"
  | "not-regular"
  | "binary"
  | "allow-large"
  | "instructions"
  | "excluded"
  | "other-hook"
  | "edited"
  | Stage
  | "risk"
  | "already-stopped"
  | "too-many-stops";

export type Verdict =
  | { action: "stop" }
  /** `detail` is the reason code of the stage or the risk. */
  | { action: "stand-aside"; reason: AsideReason; detail?: string }
  /** What followed the stop `stopId`. */
  | { action: "second-read" | "range-read"; stopId?: string }
  /** Nothing to do or record: a range of a file that was not stopped, or a read that was judged already. */
  | { action: "none" };

function reasonInRead(read: LargeRead): AsideReason | undefined {
  const names = [read.path, read.alias ?? read.path].map((name) => name.replaceAll("\\", "/"));
  if (read.bySubagent) return "subagent";
  if (read.kind !== "text") return read.kind;
  if (names.some((name) => RENDERED_FILE.test(name))) return "binary";
  if (read.allowLarge) return "allow-large";
  if (names.some((name) => INSTRUCTIONS.test(name))) return "instructions";
  if (read.excluded) return "excluded";
  return read.otherHook ? "other-hook" : undefined;
}

function verdictOn(state: GateState, read: LargeRead): Verdict {
  const aside = (reason: AsideReason, detail?: string): Verdict => ({
    action: "stand-aside",
    reason,
    detail,
  });
  const mark = read.bySubagent ? undefined : stopMarkOf(state, read.path);
  if (!read.full) {
    return mark && !mark.reread ? { action: "range-read", stopId: mark.stopId } : { action: "none" };
  }
  if (mark) return mark.reread ? aside("already-stopped") : { action: "second-read", stopId: mark.stopId };

  const reason = reasonInRead(read);
  if (reason) return aside(reason);
  const { edited, stage, risk } = state.task;
  if (edited.includes(read.path)) return aside("edited");
  if (stage) return aside(stage.stage, stage.reason);
  if (risk) return aside("risk", risk);
  return state.stops.length < MAX_STOPS ? { action: "stop" } : aside("too-many-stops");
}

/** The returned state holds the mark of a stop, and must be saved before the read is stopped. */
export function judgeRead(before: GateState, read: LargeRead): { state: GateState; verdict: Verdict } {
  const { id, path, device, inode } = read;
  const key = `${id} ${inode}`;
  const verdict = id !== undefined && before.judged.includes(key) ? undefined : verdictOn(before, read);
  if (!verdict || verdict.action === "none") return { state: before, verdict: { action: "none" } };

  let state: GateState = {
    ...before,
    hasWorked: true,
    judged: [...before.judged, key].slice(-REMEMBERED_READS),
  };
  if (verdict.action === "second-read") state = withMarkChanged(state, path, { reread: true });
  if (verdict.action === "stop") {
    const mark = { path, device, inode, stopId: id, delivered: false, reread: false, blind: true };
    state = { ...state, stops: [...state.stops, mark] };
  }
  return { state, verdict };
}
