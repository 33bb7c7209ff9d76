/**
 * Code without a parser, for other languages and for files too large or too odd to parse. A declaration is known
 * by its first line, and ends where the indentation comes back.
 */

import { type Entry, type Findings, MAX_ENTRIES } from "../entry.ts";
import { Positions } from "../positions.ts";
import type { Text } from "../text.ts";
import { Sections } from "./sections.ts";

const NAME = String.raw`[A-Za-z_$\xaa-\uffff][\w$\xaa-\uffff]*`;
const MODIFIERS =
  "(?:(?:export|default|pub(?:\\([a-z]+\\))?|public|private|protected|internal|static|abstract|" +
  "final|sealed|open|override|async|unsafe|extern|inline|local|data|case|partial|declare|typedef|const) +){0,5}";
const KEYWORD_KINDS: Record<string, string> = {
  function: "function|def|defp|defn|defmacro|defun|fn|fun|func|sub|proc|procedure|subroutine|rpc",
  class: "class|object|mixin|contract|impl|extension",
  interface: "interface|trait|protocol|service",
  struct: "struct|union|record|message",
  enum: "enum",
  module: "module|defmodule|namespace",
  type: "type|newtype",
};
const KEYWORDS = new Map(
  Object.entries(KEYWORD_KINDS).flatMap(([kind, words]) => words.split("|").map((word) => [word, kind])),
);

/** Prose can start with the same words, so what follows the name has to look like code. */
const BY_KEYWORD = new RegExp(
  `^\\(?${MODIFIERS}(${
    [...KEYWORDS.keys()].join("|")
  })\\*? +(?:\\([^()]*\\) *)?(${NAME}(?:[.:-]+${NAME})*[?!]?)` +
    String.raw`(?= *(?:$|[({<[:=])| +(?:extends|implements|struct|interface|do|where|for|with|is)\b)`,
);
const BY_ASSIGNMENT = new RegExp(
  `^${MODIFIERS}(?:(?:let|var) +)?(${NAME}(?:\\.${NAME})*) *(?:=|:|<-) *(?:async +)?` +
    String.raw`(?:function\b|(?:\([^()]*\)|\w+) *=>)`,
);
/** `int main(void) {`, `run() {`, and at the margin `main(void)` with its brace still to come. */
const BY_PARENTHESES = new RegExp(
  String
    .raw`^(?:[\w$:<>,.?[\]]+[ *&]+){0,8}(${NAME}(?:::~?${NAME})*) ?\((?:[^;"'()]|\([^;"'()]*\))*(?:\)[\w :<>,.?[\]]*(\{.*)?)?$`,
);
const STATEMENT =
  /^(?:if|else|elif|for|foreach|while|switch|catch|return|new|throw|do|try|using|lock|with|await|when|match|case|function)\b/;
/** A line that belongs to the block above it although it is not indented. */
export const CONTINUATION =
  /^(?:[{}\])>]|(?:end|fi|done|esac|else|elif|elsif|except|finally|rescue|ensure|catch|where|until)\b(?![\w.]*\s*=))/;
const IN_MINIFIED = new RegExp(`\\b(function|class) (${NAME})|[,; ](${NAME})=(?:async )?function\\b`, "g");
const MAX_HEAD_LENGTH = 300;

/** What a line, without its indentation, declares. */
export function declarationOn(line: string, isAtMargin: boolean): { name: string; kind: string } | undefined {
  const head = line.slice(0, MAX_HEAD_LENGTH).trimEnd();
  const [, keyword = "", declared] = BY_KEYWORD.exec(head) ?? [];
  if (declared) return { name: declared, kind: KEYWORDS.get(keyword) ?? keyword };
  const assigned = BY_ASSIGNMENT.exec(head)?.[1];
  if (assigned) return { name: assigned, kind: "function" };
  if (!head.includes("(") || STATEMENT.test(head)) return undefined;
  const [, called, body] = BY_PARENTHESES.exec(head) ?? [];
  return called && (body || isAtMargin) ? { name: called, kind: "function" } : undefined;
}

/** Names and columns only: without a parser, nothing says where a minified function ends. */
function scanMinified(text: Text): Entry[] {
  const entries: Entry[] = [];
  const positions = new Positions();
  let offset = 0;
  for (const chunk of text.chunks()) {
    positions.append(chunk);
    for (
      const { 1: kind = "function", 2: declared, 3: assigned = "", index } of chunk.matchAll(IN_MINIFIED)
    ) {
      const line = positions.line(offset + index);
      const column = positions.column(offset + index);
      entries.push({ name: declared ?? assigned, kind, startLine: line, endLine: line, depth: 0, column });
    }
    offset += chunk.length;
    if (entries.length >= MAX_ENTRIES) break;
  }
  return entries;
}

export function scan(text: Text): Findings {
  if (/[^\n]{4000}/.test(text.head.slice(-4000))) return { entries: scanMinified(text) };
  const sections = new Sections();
  for (const { text: line, number } of text.lines()) {
    const indent = line.search(/\S/);
    if (indent < 0 || /^(?:#|\/[/*]|\*|--)/.test(line.slice(indent, indent + 2))) continue;
    const code = line.slice(indent);
    sections.close(CONTINUATION.test(code) ? indent + 1 : indent);
    const declaration = declarationOn(code, indent === 0);
    if (declaration) sections.open(indent, declaration.name, declaration.kind, number);
    sections.extend(number);
    if (sections.isFull) break;
  }
  return { entries: sections.finish() };
}
