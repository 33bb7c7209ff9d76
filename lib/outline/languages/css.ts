/** CSS. The grammar also follows the nesting of SCSS and Less. */

import type { Node } from "web-tree-sitter";
import { child, type Language, type Match } from "../code/language.ts";

/** An at-rule is named by all that comes before its block, less a mixin's default arguments. */
function atRule(node: Node): Match | undefined {
  const block = child(node, "block", "keyframe_block_list");
  const name = block && node.text.slice(0, block.startIndex - node.startIndex);
  return { kind: "at-rule", name: name?.replace(/^(@(?:mixin|function|include) [\w.-]+).*/s, "$1") };
}

export const css: Language = {
  grammar: "css",
  rules: {
    at_rule: atRule,
    keyframes_statement: atRule,
    media_statement: atRule,
    rule_set: (node) => ({ kind: "rule", name: node.firstNamedChild }),
    scope_statement: atRule,
    supports_statement: atRule,
  },
};
