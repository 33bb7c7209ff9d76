/**
 * Calls that take a naming string and a function, as routes, commands and handlers do in every language. The text
 * gives the candidates, which is far cheaper than visiting every call, and the tree says which of them are real.
 */

import type { Node } from "web-tree-sitter";
import { byPosition, defined, type Definition } from "./reading.ts";

const STRING = String.raw`[@rf$]?(?:"([^"\n]{1,120})"|'([^'\n]{1,120})'|\x60([^\x60\n]{1,120})\x60)`;
/** From the callee's last character to the end of the string. The groups are an HTTP method, then the name. */
const NAMING_ARGUMENT = new RegExp(
  String.raw`[\w$!?>](?:\(\s{0,80}| )` +
    // A label, a method or the start of a list of routes
    String.raw`(?:\w{1,20}(?:: | ?= ?))?(?:"([A-Z]{3,7})", |\[(?=["']\/))?` +
    String.raw`(?:${STRING}|(:\w{1,60}[?!]?))` +
    // Something follows that could be a function.
    String.raw`(?=\s{0,80}(?:[,{]|do\b|\)\s{0,80}(?:[{(.]|do\b)))`,
  "g",
);
const CALLEE = /(?:[\w$]+(?:\??\.|::|->|:))?([\w$]+[!?]?)(?:<[^()]*>)?$/;
const CALL = /(?:^|_)call(?:_expression)?$|invocation|^new_expression$|^object_creation_expression$/;
const FUNCTION =
  /lambda|closure|^(?:arrow|generator|anonymous)_(?:function|method)|^func(?:tion)?_(?:literal|expression|definition)$|^(?:do_|case_)?block(?:_literal)?$|^(?:method|callable)_reference$/;
/** May stand between a call and a function that it takes. */
const ARGUMENTS = /argument|^call_suffix$|^parenthesized_expression$/;
const MAX_ARGUMENT_DEPTH = 5;
const STATEMENT = /statement|^(?:program|module|source|source_file|chunk|block|body|do_block)$/;
const PROPERTY = /^(?:pair|field|array_element_initializer|(?:public_)?field_definition)$/;
const KEY = /^["']?([\w$-]+)["']? ?[:=]/;

/** These take a string that is a value, such as a query or a password. */
const TAKES_VALUE =
  /^(?:g?sub[n!]?|split|scan|match|(?:raw|exec|prepare)\w*|eval\w*|(?:read|write|append)\w*|open|connect|spawn|glob|l?stat|send|emit|publish|log|debug|info|warn|error|print\w*|format|fetch|assert\w*|expect|equal\w*|compare\w*|sign|verify|(?:get|put|compute)(?:Or|If)\w+|(?:fold|reduce)\w*|inject|join\w*)$|replace|hash|crypt|passw|secret|token|login|auth(?!or)/i;
const VALUE =
  /:\/\/|\w@\w+\.|\w=\S|(?=[a-z]*\d)[a-z\d]{24}|^\s*(?:select|insert|update|delete|create|alter|drop)\s.*\b(?:from|into|set|table)\b|^\W{2,}$|^[^\w/*]$/i;
/** A route's handler is often given by name, which does not look like a function. */
const ROUTE =
  /^(?:get|post|put|patch|delete|head|options|all|any|use|route|mount|nest|live|forward|handle(?:func)?|map[a-z]+|add_?(?:url_rule|route)|(?:re_)?path)$/i;
/** These ask for a route, and serve none. */
const CLIENT = /client|axios|request|session/i;
const NAMED_HANDLER = /^(?:\s*,\s*(?:[A-Za-z_$&[](?!\w*:\s)|to: )|\)\s*\.)/;
/** These are given their function by a later call in their chain. */
const COMMAND = /^(?:command|route)$/;
/** A decorator or an attribute that gives a function a route. */
const ROUTING_DECORATOR =
  /[@[](?:\w+\.)?(?:Http)?(route|get|post|put|patch|delete|websocket|request|path|command)(?:Mapping)?\(\s*(?:\w+ ?= ?)?["']([^"'\n]{1,120})["']/i;

function takesFunction(node: Node, after: number, depth = 0): boolean {
  return depth <= MAX_ARGUMENT_DEPTH && node.namedChildren.some((child) => {
    if (child.endIndex <= after) return false;
    const { type } = child;
    return FUNCTION.test(type) ||
      (ARGUMENTS.test(type) || CALL.test(type)) && takesFunction(child, after, depth + 1);
  });
}

/** The call, and the later ones that are made on its result: `path("a") { }`, `command("a").action(run)`. */
function chainFrom(call: Node): Node[] {
  const chain = [call];
  for (let node = call.parent; node?.startIndex === call.startIndex; node = node.parent) {
    if (CALL.test(node.type)) chain.push(node);
    else if (STATEMENT.test(node.type)) break;
  }
  return chain;
}

function isValue(word: string, title: string): boolean {
  return TAKES_VALUE.test(word) || VALUE.test(title) || /query/i.test(word) && title.includes(" ");
}

/** A call as the text shows it: `app.get`, `get`, `/carts`, and the code that follows the string. */
interface Candidate {
  callee: string;
  word: string;
  title: string;
  rest: string;
}

function isRoute({ callee, word, title, rest }: Candidate, parentType: string): boolean {
  const isPath = /^(?:[A-Z]+ )?\//.test(title) || word.endsWith("path") && title.endsWith("/");
  // A client's `get("/a", options)` is made for its result.
  const isUnused = /path|route|nest/.test(word) ||
    STATEMENT.test(parentType) && parentType !== "return_statement";
  return isPath && isUnused && ROUTE.test(word) && !CLIENT.test(callee) && NAMED_HANDLER.test(rest);
}

/** `known` has the offsets at which definitions start, a test's among them. */
function callAt(
  match: RegExpExecArray,
  root: Node,
  code: string,
  known: Set<number>,
): Definition | undefined {
  const [whole, ...texts] = match;
  const title = texts.filter(Boolean).join(" ");
  const [calleeEnd, titleEnd] = [match.index + 1, match.index + whole.length];
  const [callee = "", word = ""] = CALLEE.exec(code.slice(Math.max(0, calleeEnd - 60), calleeEnd)) ?? [];
  const start = calleeEnd - callee.length;
  const rest = code.slice(titleEnd, titleEnd + 200);
  const isChained = /^\)\s*\./.test(rest);
  if (!word || known.has(start) || isChained && !COMMAND.test(word) || isValue(word, title)) return undefined;
  const own = root.descendantForIndex(calleeEnd - 1, titleEnd);
  if (!own || !CALL.test(own.type)) return undefined;
  if (known.has(own.startIndex) && own.startIndex >= code.lastIndexOf("\n", start)) return undefined;

  const chain = chainFrom(own);
  const isCurried = rest.startsWith(")") && own.endIndex === titleEnd + 1;
  const links = isChained ? chain : chain.slice(0, isCurried ? 2 : 1);
  const parent = chain.at(-1)?.parent;
  const isEntry = links.some((link) => takesFunction(link, titleEnd)) ||
    isRoute({ callee, word, title, rest }, parent?.type ?? "");
  if (!isEntry) return undefined;

  const name = `${callee.replace(/<.*/s, "")} ${title}`;
  const key = parent && PROPERTY.test(parent.type) && KEY.exec(code.slice(parent.startIndex, start))?.[1];
  // A link in a chain starts at its own name.
  if (!key) return defined(name, "call", { start, end: (links.at(-1) ?? own).endIndex });
  return { ...defined(key, "property", { start: parent.startIndex, end: parent.endIndex }), signature: name };
}

function withRoute(definition: Definition, code: string): Definition {
  const { start, nameStart, signature } = definition;
  const [, verb = "", path = ""] =
    ROUTING_DECORATOR.exec(code.slice(start, Math.min(nameStart, start + 1000))) ?? [];
  // Python's `@patch("a.b")` is a mock.
  const isRoute = path && (verb !== "patch" || path.startsWith("/"));
  return isRoute ? { ...definition, signature: `@${verb} ${path} ${signature}`.trimEnd() } : definition;
}

/** The definitions and the named calls. A constant whose value is such a call has the call for its signature. */
export function withCalls(
  definitions: Definition[],
  root: Node,
  code: string,
  isLate: () => boolean,
): Definition[] {
  const found = definitions.map((each) => withRoute(each, code));
  const known = new Set(found.map(({ start }) => start));
  const values = new Map(
    found.filter(({ kind }) => /constant|variable|property/.test(kind)).map((each) => [each.end, each]),
  );
  for (const match of code.matchAll(NAMING_ARGUMENT)) {
    if (isLate()) break;
    const call = callAt(match, root, code, known);
    if (!call) continue;
    const value = values.get(call.end) ?? values.get(call.end + 1);
    if (value && !code.slice(value.start, call.start).includes("\n")) {
      value.signature = call.signature || call.name;
    } else found.push(call);
  }
  return found.sort(byPosition);
}
