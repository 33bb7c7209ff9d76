/** PHP. */

import type { Node } from "web-tree-sitter";
import { child, field, type Language, type Match, unquoted } from "../code/language.ts";

function pestTest({ parent: argument }: Node): Match | undefined {
  const call = argument?.parent?.parent;
  const title = child(argument?.parent?.firstNamedChild, "string", "encapsed_string");
  if (!call || !title || !/^(?:describe|it|test)$/.test(field(call, "function")?.text ?? "")) {
    return undefined;
  }
  return { kind: "test", name: unquoted(title), extent: call };
}

export const php: Language = {
  grammar: "php",
  preamble: "<?php\n",
  rules: {
    anonymous_function: pestTest,
    class_declaration: "class",
    const_element: (node) => ({ kind: "constant", name: child(node, "name") }),
    enum_declaration: "enum",
    function_definition: "function",
    interface_declaration: "interface",
    method_declaration: "method",
    namespace_definition: (node) => field(node, "body") && { kind: "namespace", name: field(node, "name") },
    trait_declaration: "trait",
  },
};
