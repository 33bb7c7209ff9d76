/** Bash, and the shells near enough to it. */

import { field, isType, type Language } from "../code/language.ts";

export const bash: Language = {
  grammar: "bash",
  hasBareWords: true,
  rules: {
    function_definition: (node) => ({ kind: "function", name: field(node, "name"), signature: null }),
    variable_assignment(node, scope) {
      const name = scope === "top" ? field(node, "name") : undefined;
      if (!name || !/^[A-Z_][A-Z\d_]*$/.test(name.text)) return undefined;
      const statement = isType(node.parent, "declaration_command") ? node.parent : node;
      return isType(statement.parent, "program") && { kind: "constant", name };
    },
  },
};
