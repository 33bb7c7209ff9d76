/** GraphQL and Prisma: lists of declarations that each start with a keyword, and hold fields between braces. */

import { blank, type Language } from "../code/language.ts";
import {
  type Construct,
  defined,
  type Definition,
  type Reading,
  type Span,
  trimmedEnd,
} from "../code/reading.ts";

const VERBATIM = /"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"|(?:#|\/\/).*/g;
/** Their fields are the operations of the whole schema. */
const ROOT_TYPE = /(?:Query|Mutation|Subscription)(?:Root)?$/;

/** The fields between the braces: each starts a line, outside any other bracket. */
function fieldsIn(bare: string, { start, end }: Span): Definition[] {
  const fields: Definition[] = [];
  let depth = 0;
  for (const { 0: token, 1: name, index } of bare.slice(start, end).matchAll(/\n[ \t]*(\w+)|[{}()[\]]/g)) {
    if (!name) depth += "{([".includes(token) ? 1 : -1;
    const last = fields.at(-1);
    if (last && last.end === end && depth === (name ? 1 : 0)) last.end = trimmedEnd(bare, start + index);
    if (name && depth === 1) {
      fields.push(defined(name, "method", { start: start + index + token.length - name.length, end }));
    }
  }
  return fields;
}

/** `kinds` has the kind for each keyword. */
function schema(kinds: Record<string, string>): Language {
  const keywords = Object.keys(kinds).join("|");
  const head = new RegExp(String.raw`(?:\bextend +)?\b(${keywords})\b(?! *:)(?:[ \t]+(@?\w+))?|[{}]`, "g");
  const read = (code: string): Reading => {
    const damage: number[] = [];
    const bare = code.replace(VERBATIM, (found: string, offset: number) => {
      if (found.startsWith('"""') && !found.slice(3).endsWith('"""')) damage.push(offset);
      return blank(found);
    });
    const declarations: Definition[] = [];
    let depth = 0;
    const finish = (offset: number): void => {
      const last = declarations.at(-1);
      if (last) last.end = trimmedEnd(bare, offset);
      if (depth !== 0) damage.push(last?.start ?? 0);
      depth = 0;
    };
    for (const { 0: token, 1: keyword, 2: name, index } of bare.matchAll(head)) {
      if (!keyword) depth += token === "{" ? 1 : -1;
      // After a missing brace, the margin says where the next one starts.
      else if (
        depth <= 0 || bare[index - 1] === "\n" && name && /^.*\{/.test(bare.slice(index, index + 200))
      ) {
        finish(index);
        declarations.push(defined(name ?? keyword, kinds[keyword] ?? keyword, { start: index, end: index }));
      }
    }
    finish(bare.length);
    const construct = (each: Definition): Construct => ({
      ...each,
      parts: () => each.kind === "method" ? [] : fieldsIn(bare, each).map(construct),
      label: () => ({ name: each.name, kind: "block" }),
    });
    const operations = declarations.flatMap((each) =>
      each.kind === "type" && ROOT_TYPE.test(each.name) ? fieldsIn(bare, each) : []
    );
    return {
      definitions: [...declarations, ...operations],
      constructs: () => declarations.map(construct),
      damage,
    };
  };
  return { read };
}

export const graphql: Language = schema({
  type: "type",
  input: "type",
  scalar: "type",
  interface: "interface",
  union: "union",
  enum: "enum",
  directive: "directive",
  schema: "block",
  fragment: "fragment",
  query: "function",
  mutation: "function",
  subscription: "function",
});

export const prisma: Language = schema({
  model: "model",
  view: "view",
  type: "type",
  enum: "enum",
  datasource: "block",
  generator: "block",
});
