/** Java. */

import { child, field, type Language } from "../code/language.ts";

export const java: Language = {
  grammar: "java",
  rules: {
    annotation_type_declaration: "interface",
    annotation_type_element_declaration: "method",
    class_declaration: "class",
    compact_constructor_declaration: "constructor",
    constant_declaration: (node) => ({ kind: "constant", name: field(field(node, "declarator"), "name") }),
    constructor_declaration: "constructor",
    enum_declaration: "enum",
    field_declaration(node) {
      const isConstant = /\bstatic\b.*\bfinal\b|\bfinal\b.*\bstatic\b/s.test(
        child(node, "modifiers")?.text ?? "",
      );
      return isConstant && { kind: "constant", name: field(field(node, "declarator"), "name") };
    },
    interface_declaration: "interface",
    method_declaration: "method",
    record_declaration: "class",
  },
};
