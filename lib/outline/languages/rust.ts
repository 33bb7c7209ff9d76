/** Rust. */

import { field, type Language, unlessLocal } from "../code/language.ts";

export const rust: Language = {
  grammar: "rust",
  prefixes: ["attribute_item"],
  // Items inside `cfg_if! { ... }` and its like are only tokens to the grammar, but read well as a module.
  prepare: (code) =>
    code.replace(
      /^( *)((?:\w+::)?(?:cfg_\w+|feature|pin_project|bitflags)!) \{$/gm,
      (_, indent, name) => `${indent}${"extern".padEnd(name.length)} {`,
    ),
  rules: {
    associated_type: "type",
    const_item: unlessLocal("constant"),
    enum_item: "enum",
    function_item: "function",
    function_signature_item: "function",
    impl_item(node) {
      const name = [field(node, "trait"), field(node, "type")].flatMap((part) => part?.text ?? []).join(
        " for ",
      );
      return { kind: "impl", name };
    },
    macro_definition: (node) => ({ kind: "macro", name: field(node, "name"), signature: null }),
    mod_item: "module",
    static_item: unlessLocal("variable"),
    struct_item: "struct",
    trait_item: "trait",
    type_item: "type",
    union_item: "union",
  },
};
