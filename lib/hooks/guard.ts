/** The guard's hook: counts lookups in a row, on whichever events it is wired to. */

import { existsSync } from "node:fs";
import { addContext, type HookAnswer } from "../claude/hooks/answer.ts";
import type { HookEvent } from "../claude/hooks/event.ts";
import { agentFile } from "../claude/locations.ts";
import { type Batch, countBatch, guardAfterPrompt } from "../guard/count.ts";
import { noteText, SCOUT_NAME } from "../guard/note.ts";
import { openSession, type Session } from "./session.ts";
import { stepOf } from "../guard/step.ts";

const TOOL_EVENTS = ["PostToolBatch", "PreToolUse", "PostToolUse", "PostToolUseFailure"];

function hasScout(project: string): boolean {
  return existsSync(agentFile(SCOUT_NAME)) || existsSync(agentFile(SCOUT_NAME, project));
}

async function batchOf({ promptId, calls }: HookEvent): Promise<Batch> {
  const steps: Batch["steps"] = [];
  for (const call of calls) steps.push({ id: call.id, step: await stepOf(call) });
  return { promptId, steps };
}

function onBatch(session: Session, batch: Batch): HookAnswer | undefined {
  const { event, settings } = session;
  const shadow = settings.guard === "shadow";
  const { state, noteDue } = session.update((before) => {
    const { state: guard, noteDue } = countBatch(before.guard, batch, settings.guardEvery);
    const note = { type: "note", count: guard.count, toolUseId: event.calls.at(-1)?.id, shadow } as const;
    return { state: { ...before, guard }, events: noteDue ? [note] : [], noteDue };
  });
  if (!noteDue || shadow) return undefined;
  return addContext(event.name, noteText(state.guard.count, hasScout(session.project)));
}

export async function handle(event: HookEvent): Promise<HookAnswer | undefined> {
  if (event.name === "SessionStart") return await (await import("./session_start.ts")).onSessionStart(event);
  const isPrompt = event.name === "UserPromptSubmit";
  // A subagent shares the session's id, and its lookups are the cheap kind that the note asks for.
  if (event.agentId !== undefined || !(isPrompt || TOOL_EVENTS.includes(event.name))) return undefined;

  const session = await openSession(event);
  if (session.settings.guard === "off") return undefined;
  if (!isPrompt) return onBatch(session, await batchOf(event));
  session.update((state) => ({ state: { ...state, guard: guardAfterPrompt(state.guard, event.prompt) } }));
  return undefined;
}
