/** INI, `.env` and `.properties` files: sections and keys. These hold secrets, so a doubtful line is no key. */

import type { Findings } from "../entry.ts";
import type { Text } from "../text.ts";
import { Sections } from "./sections.ts";

const SECTION = /^\s*\[([^[\]]+)\]\s*(?:[;#].*)?$/;
const KEY =
  /^\s*(?:export +)?([A-Za-z_\xaa-\uffff][\w\xaa-\uffff.@[\]-]*(?: [\w.-]+){0,4})[ \t]*(?:=|:(?=\s|$))\s*(.*)/;
/** The last line of wrapped Base64 ends in `=`, which makes it look like a key with no value. */
const BASE64_TAIL = /^\s*(?=\S*[a-z])(?=\S*[A-Z\d])[A-Za-z\d+/]+={1,2}["']?\s*$|^\s*\S+==["']?\s*$/;

/** If the value runs on past this line, the test for its last line. */
function valueEnd(value: string): ((line: string) => boolean) | undefined {
  const quote = /^["'`]/.exec(value)?.[0];
  const holdsQuote = (text: string): boolean => text.replace(/\\./g, "").includes(quote ?? "");
  if (quote && !holdsQuote(value.slice(1))) return holdsQuote;
  if (value.includes("-----BEGIN") && !value.includes("-----END")) return (line) => line.includes("-----END");
  return value.endsWith("\\") ? (line) => !line.endsWith("\\") : undefined;
}

export function scan(text: Text): Findings {
  const sections = new Sections();
  let endsValue: ((line: string) => boolean) | undefined;
  let keyIndent = Infinity;
  for (const { text: line, number } of text.lines()) {
    const indent = line.search(/\S/);
    if (indent < 0 || (!endsValue && "#;!".includes(line.charAt(indent)))) continue;
    const section = SECTION.exec(line)?.[1];
    if (endsValue) {
      if (endsValue(line)) endsValue = undefined;
    } else if (section && indent <= keyIndent) {
      sections.open(0, section, "section", number);
      keyIndent = Infinity;
    } else if (indent <= keyIndent) {
      const [, key, value = line] = KEY.exec(line) ?? [];
      if (key && !BASE64_TAIL.test(line.slice(0, 200))) {
        sections.open(1, key, "key", number);
        keyIndent = indent;
      }
      endsValue = valueEnd(value.trim());
    }
    sections.extend(number);
    if (sections.isFull) break;
  }
  return { entries: sections.finish() };
}
