/** The gate on prompts and edits, which start a task and rate it. */

import type { HookCall } from "../claude/hooks/event.ts";
import { resolveToolPath } from "../claude/locations.ts";
import { compileGlobs, type PathTest } from "../config/globs.ts";
import { gateAfterEdit, gateAfterPrompt } from "../gate/task_changes.ts";
import { pathWithin } from "../system/file_facts.ts";
import { realPathOf } from "../system/files.ts";
import type { Session } from "./session.ts";

/** A prompt may name a file by its absolute path, and a glob may be absolute too. */
async function riskPathTest({ settings, project }: Session): Promise<PathTest> {
  const matches = await compileGlobs(settings.riskPaths);
  if (settings.riskPaths.length === 0) return matches;
  return (path) => {
    const absolute = resolveToolPath(path, project);
    return matches(pathWithin(project, absolute)) || (absolute === path && matches(path));
  };
}

export async function onPrompt(session: Session): Promise<undefined> {
  const prompt = { text: session.event.prompt, id: session.event.promptId, project: session.project };
  const isRiskPath = await riskPathTest(session);
  session.updateGate((gate) => ({ gate: gateAfterPrompt(gate, prompt, isRiskPath) }));
}

export async function onEdit(session: Session, call: HookCall): Promise<undefined> {
  if (call.path === undefined) return;
  const given = resolveToolPath(call.path, session.event.cwd);
  const path = realPathOf(given) ?? given;
  const file = { path, projectPath: pathWithin(session.project, path) };
  const isRiskPath = await riskPathTest(session);
  session.updateGate((gate) => ({ gate: gateAfterEdit(gate, file, isRiskPath) }));
}
