/**
 * SQL statements, in the dialects of PostgreSQL, MySQL, SQLite, SQL Server and Oracle. The libraries are too slow on a
 * dump, and throw on damage or on another dialect.
 */

import { counted, type Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { Damage } from "./damage.ts";
import { Sections } from "./sections.ts";
import { identify, Statement } from "./sql_statement.ts";
import { SqlTokenizer } from "./sql_tokens.ts";

/** At the margin, these start a statement even where the one before has no terminator. */
const FRESH_START = /^(?:create|alter)\s/i;
const FRESH_ROUTINE = /^create\s+(?:or\s+\w+\s+)?(?:function|proc|procedure|trigger|package|view)\b/i;
/** In a file with a stray quote, these end a string. */
const AFTER_DAMAGE = /^(?:create|alter|drop|insert into|update|delete from)\s/i;
const MYSQL =
  /MySQL dump|MariaDB dump|^delimiter |(?:table|into|exists) `|\) ?ENGINE ?=|^[^'\n-]{0,200} AUTO_INCREMENT\b/im;
const BATCH_END = /^\s*(?:go|\/)\s*;?\s*$/i;
const MEMBER = /^\s*(function|procedure)\s+([\w$#]+)/i;

class Reader {
  readonly sections = new Sections();
  #statement: Statement | undefined;
  #delimiter = ";";
  #isInRows = false;
  #repeats = 0;

  constructor(readonly tokenizer: SqlTokenizer) {}

  /** Statements of one kind in a row, such as the inserts into a table, share an entry. */
  end(): void {
    const statement = this.#statement;
    this.#statement = undefined;
    const identity = statement && identify(statement.words);
    if (!identity) return;
    const { current } = this.sections;
    if (current?.name === identity.name && identity.kind === "statement") {
      current.detail = `: ${counted(++this.#repeats, "statement")}`;
    } else {
      this.sections.open(0, identity.name, identity.kind, statement.startLine);
      this.#repeats = 1;
    }
    for (const { name, kind, startLine, endLine } of identity.kind === "package" ? statement.members : []) {
      this.sections.open(1, name, kind, startLine);
      this.sections.extend(endLine);
      this.sections.close(1);
    }
    this.sections.extend(statement.endLine);
    this.#isInRows = statement.readsRows;
  }

  /** Whether the line is an order to the client, which ends any statement. */
  #obeys(line: string): boolean {
    const delimiter = /^\s*delimiter\s+(\S+)/i.exec(line)?.[1];
    if (!delimiter && !BATCH_END.test(line) && !/^\\\w/.test(line)) return false;
    this.#delimiter = delimiter ?? this.#delimiter;
    this.end();
    return true;
  }

  read(line: string, number: number): void {
    if (this.#isInRows) {
      this.#isInRows = line.trimEnd() !== "\\.";
      return this.sections.extend(number);
    }
    if (this.tokenizer.isBetweenTokens) {
      if (this.#obeys(line)) return;
      const isInBody = this.#statement?.isInBody || this.#delimiter !== ";";
      if ((isInBody ? FRESH_ROUTINE : FRESH_START).test(line)) this.end();
      const [, kind = "", name] = MEMBER.exec(line) ?? [];
      if (name) {
        this.#statement?.members.push({
          name,
          kind: kind.toLowerCase(),
          startLine: number,
          endLine: number,
          depth: 1,
        });
      }
    }
    for (const token of this.tokenizer.tokens(line)) {
      const statement = this.#statement ??= new Statement(number);
      statement.add(token);
      statement.endLine = number;
      const member = statement.members.at(-1);
      if (member) member.endLine = number;
      if (token === this.#delimiter && !statement.isInBody) this.end();
    }
    if (this.#delimiter !== ";" && line.trimEnd().endsWith(this.#delimiter) && this.#statement) {
      this.#statement.endLine = number;
      this.end();
    }
  }
}

/** `damage` is given for a text that is known to have some. */
function read(text: Text, isMySql: boolean, damage?: Damage): Reader {
  const tokenizer = new SqlTokenizer(isMySql);
  const reader = new Reader(tokenizer);
  let openedOn = 0;
  for (const { text: line, number } of text.lines()) {
    if (damage && tokenizer.isInQuotesOrComment && AFTER_DAMAGE.test(line)) {
      damage.unclosed("quote or comment", openedOn);
      tokenizer.reset();
      reader.end();
    }
    if (tokenizer.isBetweenTokens) openedOn = number;
    reader.read(line, number);
    if (reader.sections.isFull) break;
  }
  if (!tokenizer.isBetweenTokens) damage?.unclosed("quote or comment", openedOn);
  reader.end();
  return reader;
}

export function scan(text: Text): Findings {
  const isMySql = !text.head.includes("PostgreSQL database dump") && MYSQL.test(text.content);
  const damage = new Damage();
  let reader = read(text, isMySql);
  if (text.isRead && !reader.tokenizer.isBetweenTokens) reader = read(text, isMySql, damage);
  return { entries: reader.sections.finish(), notes: damage.notes };
}
