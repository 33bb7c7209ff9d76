/** A unified diff: its commits, files and hunks. */

import type { Entry, Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { Sections } from "./sections.ts";

const COMMIT = /^(?:commit|From) ([\da-f]{7})[\da-f]{33}\b/;
const GIT_HEADER = /^diff --(?:git .* "?b\/(.*?)"?|(?:git \S+|cc|combined) (.+))$/;
const PATH = /^(?:---|\+\+\+) "?(?:[ab]\/)?([^\t"]+)/;
const HUNK = /^@@+ -\d+(?:,(\d+))?(?: -[\d,]+)* \+\d+(?:,(\d+))? @@+/;

export function scan(text: Text): Findings {
  const sections = new Sections();
  let file: { entry: Entry; added: number; removed: number; hasHunks: boolean } | undefined;
  // Inside a hunk, `--- a` is a removed line, so the hunk's lines are counted down.
  let oldLeft = 0;
  let newLeft = 0;
  const startFile = (name: string, line: number): void => {
    file = { entry: sections.open(1, name, "file", line), added: 0, removed: 0, hasHunks: false };
  };

  for (const { text: line, number } of text.lines()) {
    if (file && (oldLeft > 0 || newLeft > 0) && /^(?:[-+ \\]|$)/.test(line)) {
      if (line.startsWith("+")) file.added++;
      else if (!line.startsWith("\\")) oldLeft--;
      if (line.startsWith("-")) file.removed++;
      else if (!line.startsWith("\\")) newLeft--;
      file.entry.detail = `+${file.added} -${file.removed}`;
      sections.extend(number);
      continue;
    }
    const [hunk, oldCount = 1, newCount = 1] = HUNK.exec(line) ?? [];
    const [, gitPath, barePath] = GIT_HEADER.exec(line) ?? [];
    const path = PATH.exec(line)?.[1];
    const commit = COMMIT.exec(line)?.[1];
    [oldLeft, newLeft] = hunk ? [Number(oldCount), Number(newCount)] : [0, 0];
    if (commit) {
      sections.open(0, commit, "commit", number);
      file = undefined;
    } else if (gitPath ?? barePath) startFile(gitPath ?? barePath ?? "", number);
    else if (path && line.startsWith("-") && (!file || file.hasHunks)) startFile(path, number);
    else if (path && file && line.startsWith("+") && path !== "/dev/null") file.entry.name = path;
    else if (hunk && file) {
      file.hasHunks = true;
      sections.open(2, hunk, "hunk", number);
    }
    if (line) sections.extend(number);
    if (sections.isFull) break;
  }
  return { entries: sections.finish() };
}
