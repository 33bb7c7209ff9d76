/** PostToolUse on a stopped Read, which Claude Code has now allowed: the stop text replaces its empty result. */

import { closeSync, fstatSync } from "node:fs";
import { basename } from "node:path";
import { type HookAnswer, replaceReadResult } from "../claude/hooks/answer.ts";
import type { HookCall, HookEvent } from "../claude/hooks/event.ts";
import { resolveToolPath } from "../claude/locations.ts";
import { stopNotice, stopText } from "../gate/messages.ts";
import { withReceipt } from "../gate/receipts.ts";
import { isSameFile } from "../system/file_identity.ts";
import { stopMarkOf, withMarkChanged } from "../gate/state.ts";
import { recordFault } from "../store/faults.ts";
import { factsOf, type FileFacts, pathWithin } from "../system/file_facts.ts";
import { fileSource } from "../system/file_source.ts";
import { openRegularFile, realPathOf } from "../system/files.ts";
import { currentSettings, openSession, type Session } from "./session.ts";

interface Confirmed {
  file: FileFacts;
  outline?: string;
}

/** Whatever fails here, the model must still be told why its Read came back empty. */
async function orFault<T>(attempt: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await attempt();
  } catch (error) {
    recordFault("gate", error);
    return undefined;
  }
}

async function outlineOf(fd: number, shownPath: string): Promise<string> {
  const [{ outline }, { renderOutline }] = await Promise.all([
    import("../outline/outline.ts"),
    import("../outline/render.ts"),
  ]);
  return renderOutline(await outline(fileSource(fd, shownPath)));
}

/** A link may have moved since the first step, so the file is checked after it is open, and read from there. */
async function confirm(session: Session, call: HookCall, path: string): Promise<Confirmed | undefined> {
  const mark = stopMarkOf(session.state.gate, realPathOf(path) ?? path);
  if (!mark || mark.stopId !== call.id) return undefined;
  const fd = openRegularFile(mark.path);
  try {
    const file = factsOf(mark.path, fstatSync(fd, { bigint: true }));
    if (!isSameFile(file, mark)) return undefined;
    return { file, outline: await orFault(() => outlineOf(fd, pathWithin(session.project, file.path))) };
  } finally {
    closeSync(fd);
  }
}

/** Returns whether another install has sent this stop already. */
function recordSent(session: Session, call: HookCall, { file, outline }: Confirmed, text: string): boolean {
  const { path, bytes } = file;
  const sent = { path, bytes, toolUseId: call.id, textBytes: new TextEncoder().encode(text).length };
  return session.updateGate((gate) => {
    const mark = stopMarkOf(gate, path);
    if (!mark || mark.delivered) return { gate, isRepeat: mark !== undefined };
    return {
      gate: withReceipt(withMarkChanged(gate, path, { delivered: true }), file),
      events: [
        { type: "stop-sent", ...sent, task: gate.task.number, outline: outline !== undefined } as const,
      ],
      isRepeat: false,
    };
  }).isRepeat;
}

export async function onStoppedRead(event: HookEvent, call: HookCall): Promise<HookAnswer | undefined> {
  const session = await orFault(() => openSession(event));
  const { delegation } = session?.settings ?? await currentSettings(event);
  if (delegation !== "on" || call.path === undefined || event.agentId) return undefined;

  const path = resolveToolPath(call.path, event.cwd);
  const confirmed = session && await orFault(() => confirm(session, call, path));
  const text = stopText({ bytes: confirmed?.file.bytes, outline: confirmed?.outline });
  const isRepeat = session && confirmed && await orFault(() => recordSent(session, call, confirmed, text));
  const notice = stopNotice(basename(path), confirmed?.outline !== undefined);
  return replaceReadResult(call.path, text, isRepeat ? undefined : notice);
}
