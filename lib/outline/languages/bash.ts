/** Bash, and the shells near enough to it. */

import { field, isType, type Language } from "../code/language.ts";

export const bash: Language = {
  grammar: "bash",
  hasBareWords: true,
  // The grammar does not know a variable as an offset: `${text:$start}`.
  prepare: (code) => code.replace(/\$\{[\w*@[\]]+:[^{}\n]{0,80}\}/g, (found) => found.replaceAll(":$", ":-")),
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
