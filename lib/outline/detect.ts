/** Chooses a file's format: by well-known name, then extension, then `#!` line, then how the text starts. */

import type { Format } from "./format.ts";
import { FORMATS } from "./formats.ts";

/** Endings that are added to a name without changing the format: `app.log.1`, `config.yml.example`. */
const NEUTRAL_ENDING = /(?:\.(?:\d[\d-]*|bak|old|orig|in|dist|example|sample|template|tmpl|j2)|~)$/;

const CPP_HEADER = /^(?:namespace \w|class \w|template ?<|#include <[a-z_]+>)/m;

function formatWhere(holds: (format: Format) => boolean | undefined): string | undefined {
  return Object.entries(FORMATS).find(([, format]) => holds(format))?.[0];
}

function lists(words: string | undefined, word: string | undefined): boolean {
  return Boolean(word && words?.split(" ").includes(word));
}

/** The format with this name or this extension, in any letter case. */
export function formatCalled(word: string): string | undefined {
  const name = word.toLowerCase();
  return Object.hasOwn(FORMATS, name) ? name : formatWhere(({ extensions }) => lists(extensions, name));
}

function byName(name: string): string | undefined {
  const extension = /\.([^.]+)$/.exec(name)?.[1];
  return formatWhere(({ names }) => names?.test(name)) ??
    formatWhere(({ extensions }) => lists(extensions, extension)) ??
    (NEUTRAL_ENDING.test(name) ? byName(name.replace(NEUTRAL_ENDING, "")) : undefined);
}

function byInterpreter(head: string): string | undefined {
  const words = /^#!(.*)/.exec(head)?.[1]?.trim().split(/\s+/).map((word) => word.split("/").at(-1) ?? "");
  const program = words?.find((word) => !/^(?:env$|-)|=/.test(word))?.replace(/[\d.]+$/, "");
  return formatWhere(({ interpreters }) => lists(interpreters, program));
}

export function detectFormat(path: string, head: string): string {
  const name = path.split(/[/\\]/).at(-1)?.toLowerCase() ?? "";
  if (name.endsWith(".h") && CPP_HEADER.test(head)) return "cpp";
  return byName(name) ?? byInterpreter(head) ?? formatWhere(({ opening }) => opening?.test(head)) ?? "text";
}
