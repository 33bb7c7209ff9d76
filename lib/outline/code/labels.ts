/** Names a construct by how its first line starts. The name ends where a value could begin. */

import type { Label } from "./reading.ts";

const MAX_LENGTH = 40;
/** No quote, comment, pattern or number can start with any of these. `\p{L}` would take longer to compile than to use. */
const BEFORE_ANY_VALUE =
  /^(?:[A-Za-z_$@\xaa-\uffff][\w$\xaa-\uffff]*(?![\w$\xaa-\uffff"'`])|->|<(?!<)|[ \t.,:&|!=>*+?()[\]{}])*/;
const DECLARATION = /^(?:(?:export|default|const|let|var|val|local|my|our|final|auto|await|new) )+/;
const CONDITIONAL =
  /^(?:if|el(?:se|s?if)\w*|unless|for\w*|while|until|switch|match|when|case|with|catch|except|guard)\b/;
const PATTERN = /^(?:"[^"]*"|'[^']*'|::|:(?=\w)|(?![=-]>| then\b| do\b| \/[/*]| #)[^:])*/;
const QUOTED_KEY = /^\[?(["'])([^"'\n]{1,60})\1\]? ?(?::|=)/;
const IDENTITY = /(?<![\w-])["']?(?:name|id|kind|path)["']? ?(?::|=>?) ?["']([^"'\n]{1,60})["']/i;

function firstLine(text: string): string {
  return text.slice(0, 200).split("\n", 1)[0]?.replace(/\s+/g, " ") ?? "";
}

function block(words: string): Label | undefined {
  const fitting = words.length > MAX_LENGTH ? words.slice(0, MAX_LENGTH + 1).replace(/\w+$/, "") : words;
  const name = fitting.replace(/(?: then| do)?[^\w\xaa-\uffff\]}]*$/, "");
  return /[\w\xaa-\uffff]/.test(name) ? { name, kind: "block" } : undefined;
}

/** `if user.isAdmin`, `useEffect`, `rows = useMemo`. */
export function statementLabel(text: string): Label | undefined {
  const head = (BEFORE_ANY_VALUE.exec(firstLine(text))?.[0] ?? "").replace(DECLARATION, "");
  const words = CONDITIONAL.test(head)
    ? head.replace(/^((?:else )?[a-z]+) ?\(+/, "$1 ").replace(DECLARATION, "")
    : head;
  return block(words.replace(/(?<=.)\(.*/, ""));
}

/** For languages in which any word after the command's may be a value. */
export function commandLabel(text: string): Label | undefined {
  return block(
    /^(?:(?:if|elif|while|until|for|foreach|case|set|export) +["!$ {]*)?[\w:.-]*/.exec(firstLine(text))?.[0]
      .replace(/["!{]+ */g, "") ?? "",
  );
}

/** An entry of a map, if its key is in quotes. */
export function keyLabel(text: string): Label | undefined {
  const name = QUOTED_KEY.exec(text)?.[2];
  return name ? { name, kind: "block" } : undefined;
}

/** A case is told from its neighbours by its pattern, literals and all. */
export function caseLabel(text: string): Label | undefined {
  const name = PATTERN.exec(firstLine(text))?.[0].replace(/[ {]+$/, "").slice(0, 2 * MAX_LENGTH);
  return name ? { name, kind: "case" } : undefined;
}

/** The `name`, `id`, `kind` or `path` among the fields or attributes in this text. */
export function identityIn(text: string): string | undefined {
  return IDENTITY.exec(text)?.[1];
}
