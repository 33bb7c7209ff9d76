/** Finding transcripts on disk. */

import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isMissing } from "../../system/errors.ts";
import { listFolder, realPathOf } from "../../system/files.ts";

export interface TranscriptFile {
  path: string;
  bytes: number;
  modified: number;
}

interface FoundTranscripts {
  files: TranscriptFile[];
  /** The files and folders that could not be looked at. */
  unreadable: string[];
}

export function isSubagentFile({ path }: TranscriptFile): boolean {
  return basename(path).startsWith("agent-");
}

/** A main transcript is named for its session. */
export function sessionIdInName({ path }: TranscriptFile): string {
  return basename(path, ".jsonl");
}

/** The files named, and each `*.jsonl` under the folders named: once, however many links lead to it. */
export function findTranscripts(roots: string[], isOtherData: (path: string) => boolean): FoundTranscripts {
  const found: FoundTranscripts = { files: [], unreadable: [] };
  const visited = new Set<string>();

  function visit(path: string, isNamed: boolean): void {
    try {
      const stats = statSync(path);
      const isTranscript = stats.isFile() && (isNamed || /\.jsonl$/i.test(path)) && !isOtherData(path);
      if (!isTranscript && !stats.isDirectory()) return;
      const realPath = realPathOf(path) ?? path;
      if (visited.has(realPath)) return;
      visited.add(realPath);
      if (isTranscript) found.files.push({ path, bytes: stats.size, modified: stats.mtimeMs });
      else for (const name of listFolder(path).sort()) visit(join(path, name), false);
    } catch (error) {
      // A link may dangle, and Claude Code deletes old sessions while it runs.
      if (!isMissing(error)) found.unreadable.push(path);
    }
  }

  for (const root of roots) visit(resolve(root), true);
  return found;
}
