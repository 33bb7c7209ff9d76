/** Markdown: front matter, and the sections under the headings that markdown-it finds. */

import MarkdownIt from "markdown-it";
import type { Findings } from "../entry.ts";
import type { Line, Text } from "../text.ts";
import { Damage } from "./damage.ts";
import { Sections } from "./sections.ts";

/** The parser cannot be stopped, and takes about a second for this much. */
const MAX_PARSED_LENGTH = 2 * 2 ** 20;
const MAX_PARSED_LINES = 100_000;
const FRONT_MATTER = /^(?:---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*["']?[\w$][\w .$"'-]*:|\+\+\+[ \t]*\n)/;
const FRONT_MATTER_END = /^(?:---|\+\+\+|\.\.\.)\s*$/;
const HTML_HEADING = /^\s*<h([1-6])\b[^>]*>(.+)<\/h\1>/i;
/** HTML whose content is not markup, and which no blank line ends. */
const RAW_HTML = /^\s*<(?:!--|\?|!\[CDATA\[|(?:pre|script|style|textarea)\b)/i;
const RAW_HTML_END = /-->|\?>|\]\]>|<\/(?:pre|script|style|textarea)>/i;
/** In MDX, what follows such a line is Markdown, where HTML would run on to the next blank line. */
const COMPONENT_TAG = /^\s*<\/?[A-Z][a-z][\w.]*(?:\s[^<>]*)?>\s*$/;
/** One pass takes the inner link of a linked badge, and a second the outer. */
const LINK = /\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g;

const parser = new MarkdownIt("commonmark", { maxNesting: 200 }).enable("table").disable([
  "inline",
  "text_join",
]);

export interface Heading {
  level: number;
  title: string;
  /** Of its first line, from 0. */
  index: number;
}

/** A heading as written, so that a search finds it, but without link targets. */
function titleOf(heading: string): string {
  return heading.replace(LINK, "$1").replace(LINK, "$1").trim();
}

/** Also tells `onUnclosed` of a fence or of raw HTML that runs to the end for want of its closer. */
export function headingsIn(lines: string[], onUnclosed?: (what: string, index: number) => void): Heading[] {
  const headings: Heading[] = [];
  const tokens = parser.parse(`${lines.join("\n")}\n`, {});
  let quotations = 0;
  tokens.forEach(({ type, tag, map, content, level }, at) => {
    const [index = 0, end = 0] = map ?? [];
    quotations += Number(type === "blockquote_open") - Number(type === "blockquote_close");
    if (quotations > 0) return;
    if (type === "heading_open") {
      headings.push({ level: Number(tag[1]), title: titleOf(tokens[at + 1]?.content ?? ""), index });
    } else if (type === "fence") {
      // The content has a line feed for each line but those of the fences.
      if (level === 0 && content.split("\n").length === end - index) onUnclosed?.("code fence", index);
    } else if (type === "html_block" && RAW_HTML.test(content)) {
      if (level === 0 && !RAW_HTML_END.test(content)) onUnclosed?.("HTML", index);
    } else if (type === "html_block") {
      content.split("\n").forEach((line, offset) => {
        const [, digit, title] = HTML_HEADING.exec(line) ?? [];
        if (title) headings.push({ level: Number(digit), title: titleOf(title), index: index + offset });
      });
    }
  });
  return headings;
}

/** Returns how many lines it has. */
function readFrontMatter(lines: Line[], sections: Sections): number {
  const last = lines.findIndex(({ text }, index) => index > 0 && FRONT_MATTER_END.test(text));
  if (last < 0) return 0;
  sections.open(0, "front matter", "front matter", 1);
  for (const { text, number } of lines.slice(1, last)) {
    const key = /^([\w$][\w.$-]*)\s*[:=]/.exec(text)?.[1];
    if (key) sections.open(1, key, "key", number);
    sections.extend(number);
  }
  sections.close(1);
  sections.extend(lines[last]?.number ?? 1);
  sections.close(0);
  return last + 1;
}

/** After a block that is never closed, the text starts again at the next heading that stands alone. */
function headingsDespiteDamage(lines: Line[], damage: Damage): Heading[] {
  const texts = lines.map(({ text }) => COMPONENT_TAG.test(text) ? "" : text);
  let unclosed = Infinity;
  const headings = headingsIn(texts, (what, index) => {
    damage.unclosed(what, lines[unclosed = index]?.number ?? 0);
  });
  const restart = texts.findIndex((text, index) =>
    index > unclosed && /^#{1,6} /.test(text) && !texts[index - 1]?.trim() && !texts[index + 1]?.trim()
  );
  return restart < 0 ? headings : headingsIn(texts.fill("", unclosed, restart));
}

export function scan(text: Text): Findings {
  const sections = new Sections();
  const damage = new Damage();
  const all: Line[] = [];
  for (const line of text.lines()) {
    all.push(line);
    if (line.end > MAX_PARSED_LENGTH || all.length > MAX_PARSED_LINES) break;
  }
  const lines = all.slice(FRONT_MATTER.test(text.head) ? readFrontMatter(all, sections) : 0);
  const headings = new Map(headingsDespiteDamage(lines, damage).map((heading) => [heading.index, heading]));
  lines.forEach(({ text: line, number }, index) => {
    const heading = headings.get(index);
    if (heading) sections.open(heading.level, heading.title, "section", number);
    if (line.trim()) sections.extend(number);
  });
  return { entries: sections.finish(), notes: text.isRead ? damage.notes : [] };
}
