/** Makefiles, which are read a line at a time. The published grammar loses its way in most large ones. */

import { indentedConstructs } from "../code/blocks.ts";
import type { Language } from "../code/language.ts";
import { defined, type Definition, type Reading, trimmedEnd } from "../code/reading.ts";

/** A line with those that continue it. */
const LINE = /^(?:.*\\\n)*.*/gm;
const WORDS = String.raw`(?:[^:=#$\n]|\$\((?:[^()]|\([^()]*\))*\)|\$\{[^{}]*\}|\$(?![({]))`;
const VARIABLE = /^\s*(?:(?:export|override|private) +)*([^\s:=#+?!]+)\s*(?::{1,3}|[+?!])?=/;
const DEFINE = /^ *(?:(?:export|override) +)*define +([^\s=:]+)/;
const RULE = new RegExp(`^ *(${WORDS}+)::?(?![:=])`);
const CONDITIONAL = /^\s*(?:ifn?eq|ifn?def|if|else|endif)\b/;
const DIRECTIVE = /^\s*(?:-?include|vpath|export|unexport)\s/;
/** These only say something about other targets. */
const SPECIAL_TARGET = /^\.[A-Z_]+$/;
const MAX_HEAD_LENGTH = 2000;

function read(code: string): Reading {
  const definitions: Definition[] = [];
  /** The rule whose recipe may go on, or the `define` that has not ended. */
  let open: Definition | undefined;
  let defines = 0;
  for (const { 0: whole, index: start } of code.matchAll(LINE)) {
    const line = whole.slice(0, MAX_HEAD_LENGTH).replaceAll("\\\n", " ");
    if (/^\s*(?:#|$)/.test(line)) continue;
    const span = { start, end: trimmedEnd(code, start + whole.length) };
    const macro = DEFINE.exec(line)?.[1];
    if (open && (defines > 0 || line.startsWith("\t"))) {
      open.end = span.end;
      if (defines > 0) defines += macro ? 1 : /^\s*endef\b/.test(line) ? -1 : 0;
      if (defines === 0 && open.kind === "macro") open = undefined;
      continue;
    }
    if (CONDITIONAL.test(line)) continue;
    open = undefined;
    const variable = VARIABLE.exec(line)?.[1];
    const targets = DIRECTIVE.test(line) || line.startsWith("\t") ? undefined : RULE.exec(line)?.[1]?.trim();
    const last = definitions.at(-1);
    if (macro) {
      definitions.push(open = defined(macro, "macro", span));
      defines = 1;
    } else if (variable && variable === last?.name) last.end = span.end;
    else if (variable) definitions.push(defined(variable, "variable", span));
    else if (targets && !SPECIAL_TARGET.test(targets)) {
      definitions.push(open = defined(targets, "target", span));
    }
  }
  return {
    definitions,
    constructs: () =>
      definitions.map((each) => ({
        ...each,
        parts: () => indentedConstructs(code, each, () => undefined),
        label: () => undefined,
      })),
    damage: open && defines > 0 ? [open.start] : [],
  };
}

export const make: Language = { read };
