/** The short name by which a person knows a hook, and trusts it in `observingHooks`. */

import { baseName } from "../../system/path_text.ts";
import type { ListedHook } from "../child/setup.ts";

const MAX_NAME_LENGTH = 60;
const TOKEN = /\d*[<>]+&?|&&|\|\||[|;&\n]|(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\|&;<>])+/g;
const SEPARATOR = /^(&&|\|\||[|;&\n])$/;
/** Words that come before the program that says what a hook is. */
const LAUNCHER =
  /^((ba|z|da)?sh|env|exec|node|deno|bunx?|npx|pnpm|tsx|uvx?|run|python[\d.]*|ruby|perl|php|pwsh|powershell)(\.exe)?$/i;
/** The shell's own glue between programs. */
const GLUE = /^(true|:|exit|cd)$/;

/** The commands of a shell line, each as its words. A line is only named by this, never judged safe. */
function commandsIn(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const token of line.match(TOKEN) ?? []) {
    if (SEPARATOR.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  }
  return commands;
}

/** The programs or scripts that a command runs. Of inline code, which may hold a secret, only the interpreter. */
function programsOf(words: string[]): string[] {
  let launcher: string | undefined;
  for (const [index, word] of words.entries()) {
    if (launcher?.endsWith("sh") && /^-\w*c$/.test(word)) {
      return commandsIn(words[index + 1] ?? "").flatMap(programsOf);
    }
    if (/^(-[cepr]|--eval|eval|-Command|\d*[<>]+&?)$/i.test(word)) break;
    if (LAUNCHER.test(baseName(word))) launcher = word;
    else if (!/^(-|\w+=)/.test(word)) return GLUE.test(word) ? [] : [word];
  }
  return launcher === undefined ? [] : [launcher];
}

function programsIn({ command, args }: ListedHook): string[] {
  if (command === undefined) return [];
  return [...new Set((args ? [[command, ...args]] : commandsIn(command)).flatMap(programsOf))];
}

/** One word that is safe in a terminal and in a command. */
function plainName(text: string): string {
  return text.replace(/[^\p{L}\p{N}_.@+:-]+/gu, "_").slice(0, MAX_NAME_LENGTH);
}

/** `id` is `name@marketplace`. */
export function pluginNames(id: string): [string, ...string[]] {
  return [plainName(id.replace(/@[^@]*$/, "")), id];
}

/** The name to show, and then the other spellings that mean this hook. A pipeline is named by all its programs. */
export function hookNames(hook: ListedHook): [string, ...string[]] {
  const programs = programsIn(hook);
  const other = hook.type === "http" ? URL.parse(hook.text)?.host : hook.type === "mcp_tool" && hook.text;
  const name = plainName(programs.map(baseName).join("+") || other || hook.type || "hook");
  const spellings = programs.length === 1 ? [...programs, name.replace(/(?<=.)\.\w+$/, "")] : [];
  return [
    ...hook.plugin === undefined ? [name] as const : pluginNames(hook.plugin),
    name,
    ...spellings,
    hook.text,
  ];
}
