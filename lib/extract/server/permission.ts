/** Loads a file only on Claude Code's word: a receipt from the live session, or the bytes that a child hands over. */

import { fstatSync, lstatSync, statSync } from "node:fs";
import { dirname, isAbsolute, parse } from "node:path";
import type { ChildClaude } from "../../claude/child/process.ts";
import {
  askForFile,
  askRules,
  type FileBytes,
  type ReadLimits,
  readLimitsOf,
} from "../../claude/child/reads.ts";
import { bytesSource } from "../../system/byte_source.ts";
import { factsOf, pathWithin } from "../../system/file_facts.ts";
import { type FileIdentity, isSameFile } from "../../system/file_identity.ts";
import { fileSource } from "../../system/file_source.ts";
import { realPathOf, withRegularFile } from "../../system/files.ts";
import type { Excerpt } from "../excerpt.ts";
import { detail, Failure } from "../failure.ts";
import type { Target } from "../target.ts";
import type { Caller } from "./caller.ts";
import { bytesToLoad, selectExcerpt } from "./selection.ts";

const READ_FIRST = "Read one line of it first (offset 1, limit 1); if that is allowed, call extract again.";

/** Merely to look up a path on a Windows share sends the user's credentials to its host. */
function isOnUnreadShare(path: string, receipts: FileIdentity[]): boolean {
  const rootOf = (name: string): string => parse(name).root.toLowerCase();
  return path.startsWith("\\\\") && !receipts.some((receipt) => rootOf(receipt.path) === rootOf(path));
}

/** The receipt is checked on the open file, so that nothing can be swapped in after the check. */
function loadOnReceipt(target: Target, receipts: FileIdentity[]): Excerpt | undefined {
  const realPath = isOnUnreadShare(target.path, receipts) ? undefined : realPathOf(target.path);
  const receipt = receipts.find(({ path }) => path === realPath);
  if (!receipt) return undefined;
  try {
    return withRegularFile(receipt.path, (fd) => {
      const file = factsOf(receipt.path, fstatSync(fd, { bigint: true }));
      return isSameFile(file, receipt) ? selectExcerpt(target, fileSource(fd, receipt.path)) : undefined;
    });
  } catch (error) {
    if (error instanceof Failure) throw error;
    // Whatever has taken the file's place has no receipt, and its kind is not ours to tell.
    return undefined;
  }
}

/** Says what is wrong with a path in the project. Only for when no rule denies any: else it would tell on one. */
function plainFault(path: string, project: string): "missing" | "folder" | undefined {
  const isInProject = (name?: string): boolean =>
    name !== undefined && !isAbsolute(pathWithin(project, name));
  if (!isInProject(path)) return undefined;
  try {
    let existing = path;
    while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
    if (!isInProject(realPathOf(existing))) return undefined;
    if (existing !== path) return "missing";
    return statSync(path).isDirectory() ? "folder" : undefined;
  } catch {
    return undefined;
  }
}

function refusal({ name, path }: Target, limits: ReadLimits, project: string): Failure {
  const fault = limits === "none" ? plainFault(path, project) : undefined;
  const wayOn = "Find the file's path, then call extract again or Read it.";
  if (fault === "missing") return new Failure(fault, `${detail(name)} does not exist`, wayOn);
  if (fault === "folder") return new Failure(fault, `${detail(name)} is a folder, not a file`, wayOn);
  const causes = "it is denied, needs permission, does not exist or is a folder";
  return new Failure("refused", `Claude Code did not hand over ${detail(name)}: ${causes}`, READ_FIRST);
}

function needsRead({ name }: Target, doubt: string): Failure {
  return new Failure(
    "needs-read",
    `${detail(name)} has not been read in this task, and ${doubt}`,
    READ_FIRST,
  );
}

/** One refused path refuses them all. `child` is called only if some file has no receipt. */
export async function loadPermitted(
  targets: Target[],
  caller: Caller,
  child: () => ChildClaude,
): Promise<Excerpt[]> {
  let limits: ReadLimits | undefined;
  // Ranges of one file share one copy of it, and only one file is held at a time.
  let held: { key: string; file: FileBytes } | undefined;
  const loadThroughChild = async (target: Target): Promise<Excerpt> => {
    if (caller.doubt) throw needsRead(target, caller.doubt);
    limits ??= readLimitsOf(await askRules(child()));
    if (limits === "whole-tool") throw needsRead(target, "a permission rule covers every Read");
    const key = `${bytesToLoad(target)} ${target.path}`;
    const file = held?.key === key ? held.file : await askForFile(child(), target.path, bytesToLoad(target));
    if (!file) throw refusal(target, limits, caller.setup.host.cwd);
    held = { key, file };
    return selectExcerpt(target, bytesSource(file.bytes, target.path), file.isWhole);
  };
  const excerpts: Excerpt[] = [];
  for (const target of targets) {
    excerpts.push(loadOnReceipt(target, caller.receipts) ?? await loadThroughChild(target));
  }
  return excerpts;
}
