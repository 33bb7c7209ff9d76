/** What the person has told Claude Code in its dialogs: which keys to use, and which folders to trust. */

import * as z from "zod/mini";
import { readJsonIfPresent, realPathOf } from "../../system/files.ts";
import { globalStateFile } from "../locations.ts";
import { gitRootOf } from "./files.ts";

/** Claude Code remembers a key by its end. */
const KEY_SUFFIX_LENGTH = 20;

const keysSchema = z.object({ customApiKeyResponses: z.object({ rejected: z.array(z.unknown()) }) });
const projectsSchema = z.object({ projects: z.record(z.string(), z.unknown()) });
const trustedSchema = z.object({ hasTrustDialogAccepted: z.literal(true) });

function readGlobalState<T>(schema: z.ZodMiniType<T>): T | undefined {
  return schema.safeParse(readJsonIfPresent(globalStateFile())).data;
}

export function isKeyDeclined(key: string): boolean {
  const rejected = readGlobalState(keysSchema)?.customApiKeyResponses.rejected ?? [];
  return rejected.includes(key.trim().slice(-KEY_SUFFIX_LENGTH));
}

/** A project's entries: under its repository's root or its own folder, with forward slashes on every system. */
export function projectEntries(project: string): unknown[] {
  const projects = readGlobalState(projectsSchema)?.projects ?? {};
  const folder = realPathOf(project) ?? project;
  return [gitRootOf(folder) ?? folder, folder, project]
    .map((key) => projects[key] ?? projects[key.replaceAll("\\", "/")]).filter(Boolean);
}

export function isTrusted(project: string): boolean {
  return projectEntries(project).some((entry) => trustedSchema.safeParse(entry).success);
}
