/** What the person has told Claude Code in its dialogs: which keys to use, and which folders to trust. */

import * as z from "zod/mini";
import { readTextIfPresent, realPathOf } from "../system/files.ts";
import { parseJson } from "../system/json.ts";
import { globalStateFile } from "./locations.ts";
import { gitRootOf } from "./settings_files.ts";

/** Claude Code remembers a key by its end. */
const KEY_SUFFIX_LENGTH = 20;

const keysSchema = z.object({ customApiKeyResponses: z.object({ rejected: z.array(z.unknown()) }) });
const projectsSchema = z.object({ projects: z.record(z.string(), z.unknown()) });
const trustedSchema = z.object({ hasTrustDialogAccepted: z.literal(true) });

function readGlobalState<T>(schema: z.ZodMiniType<T>): T | undefined {
  return schema.safeParse(parseJson((readTextIfPresent(globalStateFile()) ?? "").trim())).data;
}

export function isKeyDeclined(key: string): boolean {
  const rejected = readGlobalState(keysSchema)?.customApiKeyResponses.rejected ?? [];
  return rejected.includes(key.trim().slice(-KEY_SUFFIX_LENGTH));
}

export function isTrusted(project: string): boolean {
  const projects = readGlobalState(projectsSchema)?.projects ?? {};
  return [project, realPathOf(project), gitRootOf(project)].some((folder = project) =>
    trustedSchema.safeParse(projects[folder] ?? projects[folder.replaceAll("\\", "/")]).success
  );
}
