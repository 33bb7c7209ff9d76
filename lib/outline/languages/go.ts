/** Go. */

import type { Node } from "web-tree-sitter";
import { field, type Language, type Match, type Scope, unquoted } from "../code/language.ts";

const TYPE_KINDS: Record<string, string> = { struct_type: "struct", interface_type: "interface" };

function value(node: Node, scope: Scope): Match | false {
  const names = scope === "top" ? node.childrenForFieldName("name").filter(({ isNamed }) => isNamed) : [];
  const name = names.map(({ text }) => text).join(", ");
  return name !== "_" && { kind: node.type === "const_spec" ? "constant" : "variable", name };
}

export const go: Language = {
  grammar: "go",
  rules: {
    function_declaration: "function",
    method_declaration(node) {
      const name = field(node, "name");
      const receiver = field(field(node, "receiver")?.firstNamedChild, "type")?.text.replace(
        /^\*|\[.*/gs,
        "",
      );
      return name && { kind: "method", name: `${receiver}.${name.text}`, signature: name.nextSibling };
    },
    method_elem: (node, scope) => scope === "member" && { kind: "method", name: field(node, "name") },
    type_alias: "type",
    type_spec: (node) => ({
      kind: TYPE_KINDS[field(node, "type")?.type ?? ""] ?? "type",
      name: field(node, "name"),
      signature: null,
    }),
    const_spec: value,
    var_spec: value,
    func_literal(node) {
      const call = node.parent?.parent;
      const title = node.parent?.firstNamedChild;
      if (!call || title?.type !== "interpreted_string_literal") return undefined;
      const isTest = /^(?:\w+\.Run|Describe|Context|When|It)$/.test(field(call, "function")?.text ?? "");
      return isTest && { kind: "test", name: unquoted(title), extent: call };
    },
  },
};
