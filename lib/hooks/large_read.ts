/** PreToolUse on a large file: gather the facts, have them judged, and take the first step of a stop. */

import { readSync } from "node:fs";
import { type HookAnswer, readPastTheEnd } from "../claude/hooks/answer.ts";
import type { HookCall } from "../claude/hooks/event.ts";
import { argumentsOf, hookHostPid } from "../claude/host_process.ts";
import { resolveToolPath } from "../claude/locations.ts";
import { compileGlobs } from "../config/globs.ts";
import { isFullRead } from "../gate/size.ts";
import { withMarkChanged } from "../gate/state.ts";
import { judgeRead, type LargeRead } from "../gate/verdict.ts";
import { looksBinary } from "../outline/binary.ts";
import type { StoreEvent } from "../store/events.ts";
import { type FileFacts, pathWithin } from "../system/file_facts.ts";
import { withRegularFile } from "../system/files.ts";
import type { Session } from "./session.ts";

const SNIFF_BYTES = 8192;
const CHUNK_BYTES = 1 << 16;
/** A range that reaches this far is past anything that Read returns, so it may as well be the whole file. */
const MAX_COUNTED_BYTES = 1 << 26;
const NEWLINE = 0x0a;

function kindOf({ path, isRegular }: FileFacts): LargeRead["kind"] {
  if (!isRegular) return "not-regular";
  const head = new Uint8Array(SNIFF_BYTES);
  const length = withRegularFile(path, (fd) => readSync(fd, head, 0, head.length, 0));
  return looksBinary(head.subarray(0, length)) ? "binary" : "text";
}

function hasMoreLinesThan({ path, bytes, isRegular }: FileFacts, lines: number): boolean {
  return isRegular && withRegularFile(path, (fd) => {
    const buffer = new Uint8Array(CHUNK_BYTES);
    // A newline in the last byte starts no line.
    const end = Math.min(bytes - 1, MAX_COUNTED_BYTES);
    let count = 1;
    for (let position = 0; position < end && count <= lines; position += CHUNK_BYTES) {
      const chunk = buffer.subarray(
        0,
        readSync(fd, buffer, 0, Math.min(CHUNK_BYTES, end - position), position),
      );
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) count++;
    }
    return count > lines;
  });
}

async function hasOtherHook({ settings, project }: Session): Promise<boolean> {
  if (settings.otherHooksOnlyObserve) return false;
  const { otherReadHooks } = await import("../claude/hooks/read_hooks.ts");
  return otherReadHooks(project, argumentsOf(hookHostPid())).length > 0;
}

async function describe(session: Session, call: HookCall, file: FileFacts): Promise<LargeRead> {
  const { event, settings, project } = session;
  const alias = resolveToolPath(call.path ?? file.path, event.cwd);
  const full = isFullRead(call, (lines) => hasMoreLinesThan(file, lines));
  const names = [file.path, alias].flatMap((path) => [pathWithin(project, path), path.replaceAll("\\", "/")]);
  return {
    ...file,
    id: call.id,
    alias,
    kind: kindOf(file),
    full,
    bySubagent: event.agentId !== undefined,
    allowLarge: call.allowLarge,
    excluded: full && names.some(await compileGlobs(settings.gateExclude)),
    otherHook: full && await hasOtherHook(session),
  };
}

export async function onLargeRead(
  session: Session,
  call: HookCall,
  file: FileFacts,
): Promise<HookAnswer | undefined> {
  const read = await describe(session, call, file);
  const shadow = session.settings.delegation === "shadow";
  const { stops } = session.updateGate((before) => {
    const { state: gate, verdict: { action, ...grounds } } = judgeRead(before, read);
    const facts = { path: file.path, bytes: file.bytes, task: gate.task.number, toolUseId: call.id, shadow };
    const events = action === "none" ? [] : [{ type: action, ...grounds, ...facts } as StoreEvent];
    // In shadow the model does get the text.
    const marked = shadow ? withMarkChanged(gate, file.path, { blind: false }) : gate;
    return { gate: marked, events, stops: action === "stop" && !shadow };
  });
  return stops ? readPastTheEnd(call) : undefined;
}
