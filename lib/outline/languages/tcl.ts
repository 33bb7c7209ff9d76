/** Tcl, in which a script is commands, and a command is words. No grammar for it is published as WebAssembly. */

import { commandLabel } from "../code/labels.ts";
import type { Language } from "../code/language.ts";
import {
  type Construct,
  defined,
  type Definition,
  endOf,
  type Reading,
  type Span,
  trimmedEnd,
} from "../code/reading.ts";

/** How a command starts that defines something. The group is the name. */
const HEADS: [RegExp, string][] = [
  [/^(?:\w*::)*proc\s+(\S+)/, "function"],
  [
    /^(?:(?:public|protected|private) )?(?:\w*::)*(?:(?:type|class)?method|body)\s+(\S+)\s+\S+\s+\S/,
    "method",
  ],
  [/^((?:type)?constructor|destructor)\s/, "constructor"],
  [/^namespace\s+eval\s+(\S+)/, "namespace"],
  [/^(?:\w*::)*(?:class(?:\s+create)?|oo::define|snit::(?:type|widget\w*))\s+([^\s{]+)\s+\{/, "class"],
  [/^(?:\w*::)*test\s+(\{[^{}\n]*\}|"[^"\n]*"|\S+)/, "test"],
];
const BETWEEN_COMMANDS = /(?:[\s;]|#(?:.*\\\n)*.*)*/y;
const MAX_NESTING = 20;

interface Command extends Span {
  /** What is inside each of its words in braces that has several lines. */
  scripts: Span[];
}

class Script {
  readonly definitions: Definition[] = [];
  readonly damage: number[] = [];

  constructor(readonly code: string) {}

  /** The offset of the brace that closes this one. Nothing but a backslash keeps a brace from counting. */
  #closer(opener: number, limit: number): number {
    const { code } = this;
    for (let at = opener, depth = 0; at < limit; at++) {
      if (code[at] === "\\") at++;
      else if (code[at] === "{") depth++;
      else if (code[at] === "}" && --depth === 0) return at;
    }
    this.damage.push(opener);
    const next = code.slice(opener, limit).search(/\nproc /);
    return trimmedEnd(code, next < 0 ? limit : opener + next) - 1;
  }

  #commandAt(start: number, limit: number): Command {
    const { code } = this;
    const scripts: Span[] = [];
    /** The brackets and quotes that are open. */
    const open: string[] = [];
    let at = start;
    for (; at < limit; at++) {
      const [character = "", isQuoted] = [code[at], open.at(-1) === '"'];
      const startsWord = !isQuoted && (at === start || code.charCodeAt(at - 1) <= 32);
      if (character === "\\") at++;
      else if (character === "[" || character === '"' && startsWord) open.push(character);
      else if (character === (isQuoted ? '"' : "]")) open.pop();
      else if (character === "{" && startsWord) {
        const script = { start: at + 1, end: at = this.#closer(at, limit) };
        if (code.slice(script.start, script.end).includes("\n")) scripts.push(script);
      } else if (open.length === 0 && (character === "\n" || character === ";")) break;
    }
    // Inside braces it may be data, which need not balance.
    if (open.length > 0 && limit === code.length) this.damage.push(start);
    return { start, end: trimmedEnd(code, Math.min(at, limit)), scripts };
  }

  read({ start, end }: Span, depth: number): Construct[] {
    const constructs: Construct[] = [];
    for (let offset = start; depth < MAX_NESTING;) {
      offset = endOf(BETWEEN_COMMANDS, this.code, offset) ?? end;
      if (offset >= end) break;
      const command = this.#commandAt(offset, end);
      const head = this.code.slice(command.start, Math.min(command.end, command.start + 300));
      const [pattern, kind = ""] = HEADS.find(([each]) => each.test(head)) ?? [];
      const name = pattern?.exec(head)?.[1]?.replace(/^["{](.*)["}]$/, "$1");
      if (name) this.definitions.push(defined(name, kind, command));
      const parts = command.scripts.flatMap((script) => this.read(script, depth + 1));
      constructs.push({ ...command, parts: () => parts, label: () => commandLabel(head) });
      offset = Math.max(command.end, command.start + 1);
    }
    return constructs;
  }
}

function read(code: string): Reading {
  const script = new Script(code);
  const constructs = script.read({ start: 0, end: code.length }, 0);
  return { definitions: script.definitions, constructs: () => constructs, damage: script.damage };
}

export const tcl: Language = { read };
