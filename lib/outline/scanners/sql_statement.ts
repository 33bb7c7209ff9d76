/** One SQL statement: what it is called, and where it ends. */

import type { Entry } from "../entry.ts";
import { STRING } from "./sql_tokens.ts";

const OBJECTS =
  "table|view|index|trigger|function|procedure|proc|package|type|domain|sequence|schema|database|" +
  "extension|aggregate|operator|rule|policy|role|user|event|synonym|cast|collation|server|publication";
const VERBS =
  "create|alter|drop|insert|replace|update|delete|merge|select|with|copy|grant|revoke|comment|set|use|" +
  "begin|commit|rollback|declare|do|call|exec|execute|truncate|lock|unlock|analyze|vacuum|pragma|if";
/** These match a statement's first words, joined by line feeds since a quoted name can hold a space. */
const DEFINITION = new RegExp(
  `^(create|alter|drop)\\n(?:.+\\n){0,7}?(${OBJECTS})\\n(?:(?:if|not|exists|body|concurrently|only|on)\\n)*([^(;'\\n].*)`,
  "i",
);
const CHANGE =
  /^((?:insert|replace|merge)\n(?:.+\n){0,2}?into|insert|delete\nfrom|update|copy|truncate(?:\ntable)?)\n([^(;'\n].*)/i;
const VERB = new RegExp(`^(?:${VERBS})$`, "im");
const ROUTINE = /^(?:function|procedure|trigger|package|event)$/;
/** What follows `AS` or `IS` in a routine's head. */
const NO_BODY = /^(?:null|not|distinct|true|false|new|old|e)$/;
const HEAD_WORDS = 16;

export function identify(words: string[]): { name: string; kind: string } | undefined {
  const head = words.join("\n");
  const unquoted = (name: string): string => name.replace(/["`[\]]/g, "");
  const [, verb = "", object = "", name] = DEFINITION.exec(head) ?? [];
  const kind = object.toLowerCase().replace(/^proc$/, "procedure");
  if (name && /^create$/i.test(verb)) return { name: unquoted(name), kind };
  if (name) return { name: `${`${verb} ${kind}`.toUpperCase()} ${unquoted(name)}`, kind: "statement" };
  const [, change = "", table] = CHANGE.exec(head) ?? [];
  if (table) {
    return { name: `${change.toUpperCase().replaceAll("\n", " ")} ${unquoted(table)}`, kind: "statement" };
  }
  return VERB.test(words[0] ?? "") ? { name: words[0]?.toUpperCase() ?? "", kind: "statement" } : undefined;
}

/** One statement, word by word. Its work is to know which semicolon is the last. */
export class Statement {
  readonly words: string[] = [];
  /** The routines of a package. */
  readonly members: Entry[] = [];
  endLine: number;
  /** After an unquoted `AS` or `IS`, a routine runs to the end of its batch. */
  #runsToBatchEnd = false;
  /** `COPY ... FROM stdin`, which rows of data follow. */
  readsRows = false;
  #isRoutine = false;
  #depth = 0;
  #previous = "";

  constructor(readonly startLine: number) {
    this.endLine = startLine;
  }

  get isInBody(): boolean {
    return this.#runsToBatchEnd || this.#depth > 0;
  }

  add(token: string): void {
    const word = token.toLowerCase();
    if (this.words.length < HEAD_WORDS) {
      this.words.push(token);
      this.#isRoutine ||= /^(?:create|alter)$/i.test(this.words[0] ?? "") &&
        ROUTINE.test(
          DEFINITION.exec(this.words.join("\n"))?.[2]?.toLowerCase().replace(/^proc$/, "procedure") ?? "",
        );
    }
    if (word === "stdin" && this.#previous === "from") this.readsRows = true;
    if (this.#isRoutine) this.#followBlocks(word);
    this.#previous = word;
  }

  #followBlocks(word: string): void {
    const previous = this.#previous;
    const followsAs = (previous === "as" || previous === "is") && word !== STRING && !NO_BODY.test(word);
    if (this.#depth === 0 && (followsAs || word === "declare")) this.#runsToBatchEnd = true;
    if (previous === "end" && /^(?:if|loop|while|repeat)$/.test(word)) this.#depth++;
    else if (previous !== "end" && (word === "begin" || word === "case")) this.#depth++;
    else if (word === "end") this.#depth--;
  }
}
