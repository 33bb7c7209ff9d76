/** The table of formats: how each is recognised, and what outlines it. Nothing is loaded until it is needed. */

import type { Language } from "./code/language.ts";
import type { Findings } from "./entry.ts";
import type { Text } from "./text.ts";

export type Scanner = (text: Text) => Findings | Promise<Findings>;

export interface Format {
  /** In lower case, separated by spaces. */
  extensions: string;
  /** Well-known file names, in lower case. */
  names?: RegExp;
  /** The programs that a `#!` line may name, separated by spaces. */
  interpreters?: string;
  /** How a file starts whose name says nothing. */
  opening?: RegExp;
  load(): Promise<Language | Scanner>;
}

export const FORMATS: Record<string, Format> = {
  javascript: {
    extensions: "js mjs cjs jsx",
    interpreters: "node nodejs bun",
    load: async () => (await import("./languages/javascript.ts")).javascript,
  },
  typescript: {
    extensions: "ts mts cts",
    interpreters: "deno tsx ts-node",
    load: async () => (await import("./languages/javascript.ts")).typescript,
  },
  tsx: { extensions: "tsx", load: async () => (await import("./languages/javascript.ts")).tsx },
  python: {
    extensions: "py pyi pyw bzl",
    names: /^(?:sconstruct|sconscript|snakefile)$/,
    interpreters: "python pypy uv",
    load: async () => (await import("./languages/python.ts")).python,
  },
  markdown: {
    extensions: "md markdown mdx mdc mkd mdown qmd rmd",
    load: async () => (await import("./scanners/markdown.ts")).scan,
  },
  text: { extensions: "", load: async () => (await import("./scanners/declarations.ts")).scan },
};
