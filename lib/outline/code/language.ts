/** The shape of a language's data file, and the helpers that those files share. */

import type { Node } from "web-tree-sitter";
import type { Grammar } from "./grammars.ts";

/** A definition as a rule reports it. */
export interface Match {
  kind: string;
  name: Node | string | null | undefined;
  /** The whole definition, when that is more than the node that the rule is for. */
  extent?: Node;
  /** A later node that the definition reaches to. */
  last?: Node | null;
  /** The node that the signature starts with. By default it is the one after the name. */
  signature?: Node | null;
}

/** Where a node stands: in a function's body, directly in a type, or in neither. */
export type Scope = "local" | "member" | "top";

/** A kind alone says that every such node is a definition, named by its `name` field. */
export type Rule =
  | string
  | ((node: Node, scope: Scope, outerKind?: string) => Match | false | null | undefined);

export interface Language {
  grammar: Grammar | ((code: string) => Grammar);
  /** By node type. */
  rules: Record<string, Rule>;
  /** Parents that belong to the definition in them, such as an `export`. */
  wrappers?: string[];
  /** Earlier siblings that belong to a definition, such as its attributes. */
  prefixes?: string[];
  /** Later siblings that belong to a definition, such as a property's accessors. */
  suffixes?: string[];
  /** Nodes, besides `=`, that a parameter's default value follows; by the type of their parent. */
  defaultMarkers?: Record<string, string>;
  /** What a part of a file needs before it to be parsed alone. */
  preamble?: string;
  /** Rewrites, keeping every offset, what the grammar would stumble over. */
  prepare?(code: string): string;
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The first named child of one of these types. */
export function child(node: Node | null | undefined, ...types: string[]): Node | undefined {
  return node?.namedChildren.find(({ type }) => types.includes(type));
}

export function isType<T extends string>(
  node: Node | null | undefined,
  ...types: T[]
): node is Node & { type: T } {
  return Boolean(node && (types as string[]).includes(node.type));
}

/** The first child, named or not, of one of these types. */
export function keywordOf(node: Node, ...types: string[]): Node | undefined {
  return node.children.find(({ type }) => types.includes(type));
}

export function unlessLocal(kind: string): Rule {
  return (node, scope) => scope !== "local" && { kind, name: field(node, "name") };
}

/** Spaces in place of all but the line breaks. */
export function blank(text: string): string {
  return text.split("\n").map((line) => " ".repeat(line.length)).join("\n");
}

/** A string literal's text without its quotes. */
export function unquoted(literal: Node): string {
  return literal.text.replace(/^(["'`])(.*)\1$/s, "$2");
}
