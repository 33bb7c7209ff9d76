/** CMake, which is nothing but commands, some of them in pairs. No grammar for it is published as WebAssembly. */

import type { Language } from "../code/language.ts";
import { type Construct, defined, type Definition, type Reading } from "../code/reading.ts";

/** The second group is a command's name. */
const TOKEN = /#?\[(=*)\[[^]*?(?:\]\1\]|$)|#.*|"(?:[^"\\]|\\[^])*"?|\\.|\b(\w+)[ \t]*\(|[()]/g;
const OPENER = /^(?:function|macro|if|foreach|while|block)$/;
const KINDS = new Map(Object.entries({
  function: "function",
  macro: "macro",
  option: "variable",
  add_executable: "target",
  add_library: "target",
  add_custom_target: "target",
  add_test: "test",
}));
/** Their first argument is the name of a variable or a target, and no value. */
const NAMES_FIRST = /^(?:set|(?:else)?if|foreach|while|find_\w+|target_\w+)$/;

interface Command extends Construct {
  word: string;
  inside: Command[];
  definition?: Definition;
}

function commandAt(code: string, start: number, end: number, word: string): Command {
  const first = /\(\s*(?:NAME\s+)?("?)((?:NOT )?[\w${}.:+-]+)/.exec(
    code.slice(start, Math.min(end, start + 300)),
  );
  const [, quote, argument] = first ?? [];
  const name = argument && !quote && NAMES_FIRST.test(word) ? `${word} ${argument}` : word;
  const kind = KINDS.get(word);
  const inside: Command[] = [];
  const definition = kind && argument ? defined(argument, kind, { start, end }) : undefined;
  return {
    start,
    end,
    word,
    inside,
    definition,
    parts: () => inside,
    label: () => ({ name, kind: "block" }),
  };
}

function* commandsIn(code: string, damage: number[]): Generator<Command> {
  let [depth, start, word] = [0, 0, ""];
  for (const { 0: token, 2: name, index } of code.matchAll(TOKEN)) {
    if (name && depth === 0) [start, word] = [index, name.toLowerCase()];
    if (name || token === "(") depth++;
    else if (token === ")" && depth > 0 && --depth === 0) yield commandAt(code, start, index + 1, word);
  }
  if (depth > 0) damage.push(start);
}

function read(code: string): Reading {
  const [definitions, damage, top, open]: [Definition[], number[], Command[], Command[]] = [[], [], [], []];
  let lastEnd = 0;
  const close = (end: number): void => {
    const block = open.pop();
    if (block) block.end = end;
    if (block?.definition) block.definition.end = end;
  };
  for (const command of commandsIn(code, damage)) {
    const { word, definition } = command;
    const isBranch = word.startsWith("else") && /if|else/.test(open.at(-1)?.word ?? "");
    if (isBranch) close(lastEnd);
    if (word.startsWith("end") && OPENER.test(word.slice(3))) {
      if (open.at(-1)?.word.replace(/^else.*/, "if") !== word.slice(3)) damage.push(command.start);
      close(command.end);
    } else {
      (open.at(-1)?.inside ?? top).push(command);
      if (definition) definitions.push(definition);
      if (isBranch || OPENER.test(word)) open.push(command);
    }
    lastEnd = command.end;
  }
  for (const { start } of open.toReversed()) {
    damage.push(start);
    close(lastEnd);
  }
  return { definitions, constructs: () => top, damage };
}

export const cmake: Language = { read };
