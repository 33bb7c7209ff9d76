/** Markdown: front matter, and sections under `#`, underlined and HTML headings. */

import type { Findings } from "../entry.ts";
import type { Line, Text } from "../text.ts";
import { Sections } from "./sections.ts";

const FRONT_MATTER = /^(?:---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*["']?[\w$][\w .$"'-]*:|\+\+\+[ \t]*\n)/;
const FRONT_MATTER_END = /^(?:---|\+\+\+|\.\.\.)\s*$/m;
const HASH_HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)/s;
const HTML_HEADING = /^ {0,3}<h([1-6])\b[^>]*>(.+)<\/h\1>/i;
/** One pass takes the inner link of a linked badge, and a second the outer. */
const LINK = /\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;
const FENCE = /^(\s*(?:(?:[-*+]|\d+[.)])\s+)?)(`{3,}(?=[^`]*$)|~{3,})/;
const RAW_BLOCK = /^ {0,3}<(?:!--|(pre|script|style|textarea)\b)/i;
/** A list item, a quotation, a table row or HTML: dashes under these are a rule, not an underline. */
const OTHER_BLOCK =
  /^ {0,3}(?:[-*+](?:\s|$)|\d+[.)]\s|[>|]|<\/?(?:div|p|table|details|img|br)\b|\[[^\]]+\]:|[*_]{3,}\s*$)/;

/** A heading as written, so that a search finds it, but without link targets or a closing `#`. */
function title(heading: string): string {
  return heading.trimEnd().replace(/\s#+$/, "").replace(LINK, "$1").replace(LINK, "$1").trim();
}

/** If the line opens a block whose content is not Markdown, the test for that block's last line. */
function verbatimEnd(line: string): ((line: string) => boolean) | undefined {
  const [, lead = "", fence] = FENCE.exec(line) ?? [];
  if (fence) {
    return (later) => {
      const indent = later.search(/\S/);
      return indent < lead.length + 4 && later.startsWith(fence, indent) && /^(?:`+|~+)$/.test(later.trim());
    };
  }
  const raw = RAW_BLOCK.exec(line);
  if (!raw) return undefined;
  const closer = raw[1] ? `</${raw[1]}` : "-->";
  return line.includes(closer) ? undefined : (later) => later.includes(closer);
}

function readFrontMatter(lines: Iterator<Line>, sections: Sections): void {
  lines.next();
  sections.open(0, "front matter", "front matter", 1);
  for (let next = lines.next(); !next.done && !sections.isFull; next = lines.next()) {
    const { text, number } = next.value;
    const key = /^([\w$][\w.$-]*)\s*[:=]/.exec(text)?.[1];
    const isLast = FRONT_MATTER_END.test(text);
    if (key) sections.open(1, key, "key", number);
    if (isLast) sections.close(1);
    sections.extend(number);
    if (isLast) break;
  }
  sections.close(0);
}

export function scan(text: Text): Findings {
  const sections = new Sections();
  const lines = text.lines();
  if (FRONT_MATTER.test(text.head) && FRONT_MATTER_END.test(text.head.slice(3))) {
    readFrontMatter(lines, sections);
  }

  let endsVerbatim: ((line: string) => boolean) | undefined;
  /** The paragraph in progress, which an underline would make a heading. Null in any other kind of block. */
  let paragraph: (Line & { previousLine: number }) | null | undefined;
  let previousLine = 0;
  for (const { text: line, number } of lines) {
    if (line.trim() === "") {
      paragraph = undefined;
      continue;
    }
    const heading = HASH_HEADING.exec(line) ?? HTML_HEADING.exec(line);
    if (endsVerbatim) {
      if (endsVerbatim(line)) endsVerbatim = undefined;
    } else if (heading) {
      const [, marker = "", name = ""] = heading;
      sections.open(Number(marker) || marker.length, title(name), "section", number);
      paragraph = undefined;
    } else if (UNDERLINE.test(line)) {
      if (paragraph) {
        sections.extend(paragraph.previousLine);
        sections.open(line.includes("=") ? 1 : 2, title(paragraph.text), "section", paragraph.number);
      }
      paragraph = undefined;
    } else {
      endsVerbatim = verbatimEnd(line);
      if (endsVerbatim) paragraph = undefined;
      else if (OTHER_BLOCK.test(line)) paragraph = null;
      else if (paragraph === undefined && !/^(?: {4}|\t)/.test(line)) {
        paragraph = { text: line, number, previousLine };
      }
    }
    sections.extend(previousLine = number);
    if (sections.isFull) break;
  }
  return { entries: sections.finish() };
}
