/** HTML, Vue and Svelte: headings, landmarks, elements with an id, and the definitions in scripts and styles. */

import type { Language } from "../code/language.ts";
import { type Entry, type Findings, MAX_CODE_LENGTH, MAX_ENTRIES } from "../entry.ts";
import { css } from "../languages/css.ts";
import { javascript, tsx, typescript } from "../languages/javascript.ts";
import type { Text } from "../text.ts";
import { type MarkupReader, readMarkup } from "./markup.ts";

const LANDMARK =
  /^(?:head|body|header|nav|main|section|article|aside|footer|form|table|dialog|template|script|style)$/;
const MAX_TITLE_LENGTH = 200;
const PARSE_MILLISECONDS = 1000;

/** The text of a script or a style. */
interface Embedded {
  language: Language;
  code: string;
  line?: number;
}

function languageOf(tag: string, { lang = "", type = "" }: Record<string, string>): Language | undefined {
  if (tag === "style") return css;
  if (tag !== "script" || !/^$|script|module|babel/.test(type)) return undefined;
  return lang === "tsx" ? tsx : /^(?:ts|typescript)$/.test(lang) ? typescript : javascript;
}

class Page implements MarkupReader {
  readonly entries: Entry[] = [];
  readonly embedded = new Map<Entry, Embedded>();
  /** For each open element, its entry if it has one. */
  readonly #elements: (Entry | undefined)[] = [];
  /** The open entries. A heading's, which has a level, outlasts its element. */
  readonly #open: { entry: Entry; level?: number }[] = [];
  #heading: Entry | undefined;
  #lastLine = 0;

  get isFull(): boolean {
    return this.entries.length >= MAX_ENTRIES;
  }

  #end(line: number): Entry | undefined {
    const entry = this.#open.pop()?.entry;
    if (entry) entry.endLine = line;
    return entry;
  }

  open(tag: string, attributes: Record<string, string>, line: number, column: number): void {
    const level = Number(/^h([1-6])$/.exec(tag)?.[1]) || undefined;
    while (level && (this.#open.at(-1)?.level ?? 0) >= level) this.#end(line - 1);
    const id = /^[\w:.-]+$/.test(attributes.id ?? "") && tag !== "a" && tag !== "span"
      ? `#${attributes.id}`
      : "";
    this.#lastLine = line;
    if (this.#heading || !(level || id || LANDMARK.test(tag))) return void this.#elements.push(undefined);

    const [name, kind] = level ? ["", "section"] : [tag + id, "element"];
    const entry = { name, kind, startLine: line, endLine: line, depth: this.#open.length, column };
    this.entries.push(entry);
    this.#open.push({ entry, level });
    this.#elements.push(entry);
    if (level) this.#heading = entry;
    const language = languageOf(tag, attributes);
    if (language) this.embedded.set(entry, { language, code: "" });
  }

  text(text: string, line: number): void {
    if (this.#heading && this.#heading.name.length < MAX_TITLE_LENGTH) this.#heading.name += text;
    const element = this.#elements.at(-1);
    const embedded = element && this.embedded.get(element);
    if (!embedded || embedded.code.length > MAX_CODE_LENGTH) return;
    embedded.line ??= line;
    embedded.code += text;
  }

  close(line: number): void {
    const entry = this.#elements.pop();
    this.#lastLine = line;
    if (entry === this.#heading) this.#heading = undefined;
    else if (entry) { while (this.#open.length > entry.depth) this.#end(line); }
  }

  finish(): void {
    while (this.#open.length > 0) this.#end(this.#lastLine);
  }
}

async function entriesIn(
  element: Entry,
  { language, code, line = 1 }: Embedded,
  isSpent: () => boolean,
): Promise<Entry[]> {
  if (!code.trim() || code.length > MAX_CODE_LENGTH || isSpent()) return [];
  const { parseCode } = await import("../code/parse.ts");
  return ((await parseCode(code, language, PARSE_MILLISECONDS))?.entries ?? []).map((entry) => ({
    ...entry,
    startLine: entry.startLine + line - 1,
    endLine: entry.endLine + line - 1,
    depth: entry.depth + element.depth + 1,
    // On the tag's own line, a column would count from the wrong place.
    column: entry.startLine > 1 ? entry.column : undefined,
  }));
}

export async function scan(text: Text): Promise<Findings> {
  const page = new Page();
  const notes = readMarkup(text, false, page);
  page.finish();
  const groups: Entry[][] = [];
  for (const entry of page.entries) {
    const embedded = page.embedded.get(entry);
    groups.push([entry], embedded ? await entriesIn(entry, embedded, text.isSpent) : []);
  }
  return { entries: groups.flat(), notes };
}
