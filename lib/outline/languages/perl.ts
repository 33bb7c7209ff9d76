/** Perl, by pattern and indentation. The grammar that is published as WebAssembly derails in half of all real files. */

import { indentedConstructs } from "../code/blocks.ts";
import { keyLabel, statementLabel } from "../code/labels.ts";
import { blank, type Language } from "../code/language.ts";
import { defined, type Definition, type Reading, trimmedEnd } from "../code/reading.ts";

const POD = /^=[a-z][^]*?(?:^=cut\b.*|(?![^]))/gm;
const DATA = /^__(?:END|DATA)__\b[^]*/m;
const HEREDOC = /<<~?(?:(["'])([^"'\n]{1,40})\1|([A-Za-z_]\w*)).*\n/g;
/** The groups are the indentation, a subroutine's name, and the callee or key and the title of an anonymous one. */
const HEAD =
  /^([ \t]*)(?:(?:(?:my|async) )?(?:sub|method)\s+([\w:']+)\s*(?=[{(:#]|$)|(?:my |our |local )?([$*]?[\w:]+(?:->\w+)*)(?:[ (]+["']([^"'\n]{1,120})["'])? *(?:=>?|,) *sub\b)/gm;
const PACKAGE = /^[ \t{]*(?:package|class)\s+([\w:]+)(?=\s*[;{:]|\s+v?\d)/gm;
const HEADING = /^=head([1-4])\s+(.*)/gm;

function withoutHeredocs(code: string): string {
  let [text, kept] = ["", 0];
  const missing = new Set<string>();
  for (const { 0: opener, 2: quoted, 3: bare, index } of code.matchAll(HEREDOC)) {
    const [word = "", start] = [quoted ?? bare, index + opener.length];
    if (index < kept || missing.has(word)) continue;
    const length = code.slice(start).search(new RegExp(`(?<=^[ \\t]*${RegExp.escape(word)})[ \\t]*$`, "m"));
    if (length < 0) missing.add(word);
    else {
      text += code.slice(kept, start) + blank(code.slice(start, start + length));
      kept = start + length;
    }
  }
  return text + code.slice(kept);
}

/** A subroutine ends on its first line, or at the next brace that is indented like its head. */
function subroutinesIn(code: string): Definition[] {
  const heads = [...code.matchAll(HEAD)];
  return heads.map(({ 1: indent = "", 2: name, 3: callee, 4: title, index }, at) => {
    const peer = heads.slice(at + 1, at + 200).find((next) =>
      (next[1]?.length ?? 0) <= indent.length && (next[2] || !name)
    );
    const text = code.slice(index, peer?.index);
    const [line = ""] = text.split("\n", 1);
    const isOneLine = line.includes("{") && line.split("{").length <= line.split("}").length;
    const closer = new RegExp(`\\n${indent}\\}[^\\s#]*`).exec(text) ?? /\}(?=[^}]*$)/.exec(text);
    const length = isOneLine || !closer ? line.length : closer.index + closer[0].length;
    const span = { start: index + indent.length, end: trimmedEnd(code, index + length) };
    return title
      ? defined(`${callee} ${title}`, "call", span)
      : defined(name ?? callee ?? "", "function", span);
  });
}

/** A package runs until the next. A file's only one has just its own line, which spares all else an indent. */
function packagesIn(code: string): Definition[] {
  const heads = [...code.matchAll(PACKAGE)];
  return heads.map(({ 0: head, 1: name = "", index }, at) => {
    const end = heads.length > 1 ? heads[at + 1]?.index ?? code.length : index + head.length;
    return defined(name, "package", { start: index, end: trimmedEnd(code, end) });
  });
}

function sectionsIn(pod: string, offset: number): Definition[] {
  const headings = [...pod.matchAll(HEADING)];
  return headings.map(({ 1: level = "", 2: title = "", index }, at) => {
    const next = headings.slice(at + 1, at + 1000).find((each) => (each[1] ?? "") <= level);
    return defined(title, "section", {
      start: offset + index,
      end: offset + trimmedEnd(pod, next?.index ?? pod.length),
    });
  });
}

function read(text: string): Reading {
  const code = withoutHeredocs(text.replace(POD, blank).replace(DATA, blank));
  const subroutines = subroutinesIn(code);
  const names = new Set(subroutines.map(({ name }) => name));
  const sections = [...text.matchAll(POD)].flatMap(({ 0: pod, index }) => {
    // The few lines that stand above a subroutine to describe it would only list it twice.
    const found = sectionsIn(pod, index);
    return found.length > 2
      ? found
      : found.filter(({ name }) => !names.has(/^(?:C<+ ?)?(?:\$\w+->)?(\w*)/.exec(name)?.[1] ?? ""));
  });
  return {
    definitions: [...packagesIn(code), ...subroutines, ...sections],
    constructs: () =>
      indentedConstructs(
        code,
        { start: 0, end: code.length },
        (head) => keyLabel(head) ?? statementLabel(head),
      ),
    isByPattern: true,
  };
}

export const perl: Language = { read };
