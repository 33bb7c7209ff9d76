/** What takes time to find out about a Read that is about to be stopped. None of it reaches a model. */

import { closeSync, existsSync } from "node:fs";
import { otherReadHooks } from "../claude/hooks/read_hooks.ts";
import { argumentsOf, hookHostPid } from "../claude/host_process.ts";
import type { Inspection } from "../gate/verdict.ts";
import { skillMarkersOf } from "../gate/whole_files.ts";
import { outline } from "../outline/outline.ts";
import type { ReadFact } from "../session/fact.ts";
import { fileSource } from "../system/file_source.ts";
import { openRegularFile } from "../system/files.ts";
import type { Session } from "./session.ts";

async function hasUsefulOutline(path: string): Promise<boolean> {
  const fd = openRegularFile(path);
  try {
    return (await outline(fileSource(fd, path))).entries.length > 1;
  } finally {
    closeSync(fd);
  }
}

export async function inspect({ state, project }: Session, { file, folders }: ReadFact): Promise<Inspection> {
  const hooks = state.settings.otherHooksOnlyObserve
    ? []
    : otherReadHooks(project, argumentsOf(hookHostPid()));
  return {
    inSkill: skillMarkersOf(file.path, folders.project[0] ?? project).some(existsSync),
    otherHooks: hooks.map(({ label }) => label),
    offersChoice: await hasUsefulOutline(file.path),
    canExtract: true,
  };
}
