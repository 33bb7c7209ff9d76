/** The table of formats: how each is recognised, and what outlines it. Nothing is loaded until it is needed. */

import type { Language } from "./code/language.ts";
import type { Findings } from "./entry.ts";
import type { Text } from "./text.ts";

type Scanner = (text: Text) => Findings | Promise<Findings>;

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
  go: { extensions: "go", load: async () => (await import("./languages/go.ts")).go },
  rust: { extensions: "rs", load: async () => (await import("./languages/rust.ts")).rust },
  java: { extensions: "java", load: async () => (await import("./languages/java.ts")).java },
  kotlin: { extensions: "kt kts", load: async () => (await import("./languages/kotlin.ts")).kotlin },
  swift: {
    extensions: "swift",
    interpreters: "swift",
    load: async () => (await import("./languages/swift.ts")).swift,
  },
  c: { extensions: "c h", load: async () => (await import("./languages/c.ts")).c },
  cpp: {
    extensions: "cpp cc cxx c++ hpp hh hxx h++ ipp inl tpp tcc cu cuh ino",
    load: async () => (await import("./languages/c.ts")).cpp,
  },
  csharp: { extensions: "cs csx", load: async () => (await import("./languages/c_sharp.ts")).cSharp },
  ruby: {
    extensions: "rb rake gemspec podspec ru",
    names: /^(?:gem|rake|pod|fast|vagrant|brew|guard|cap)file$/,
    interpreters: "ruby",
    load: async () => (await import("./languages/ruby.ts")).ruby,
  },
  php: {
    extensions: "php phtml",
    interpreters: "php",
    opening: /^<\?php\b/,
    load: async () => (await import("./languages/php.ts")).php,
  },
  scala: {
    extensions: "scala sc sbt",
    interpreters: "scala",
    load: async () => (await import("./languages/scala.ts")).scala,
  },
  elixir: {
    extensions: "ex exs",
    interpreters: "elixir",
    load: async () => (await import("./languages/elixir.ts")).elixir,
  },
  lua: {
    extensions: "lua rockspec",
    interpreters: "lua luajit",
    load: async () => (await import("./languages/lua.ts")).lua,
  },
  bash: {
    extensions: "sh bash zsh ksh",
    names: /^(?:\.(?:bashrc|bash_\w+|profile|zshrc|zshenv|zprofile|envrc)|pkgbuild)$/,
    interpreters: "sh bash zsh ksh dash ash",
    load: async () => (await import("./languages/bash.ts")).bash,
  },
  css: { extensions: "css scss less pcss", load: async () => (await import("./languages/css.ts")).css },
  sql: {
    extensions: "sql ddl psql pgsql mysql tsql plsql pks pkb",
    load: async () => (await import("./scanners/sql.ts")).scan,
  },
  html: {
    extensions: "html htm xhtml",
    opening: /^\s*<(?:!doctype html|html)/i,
    load: async () => (await import("./scanners/html.ts")).scan,
  },
  vue: { extensions: "vue", load: async () => (await import("./scanners/html.ts")).scan },
  svelte: { extensions: "svelte", load: async () => (await import("./scanners/html.ts")).scan },
  diff: {
    extensions: "diff patch rej",
    opening: /^(?:diff -|--- .*\n\+\+\+ |(?:commit|From) [\da-f]{40}\b)/,
    load: async () => (await import("./scanners/diff.ts")).scan,
  },
  jsonl: { extensions: "jsonl ndjson", load: async () => (await import("./scanners/json.ts")).scanJsonLines },
  json: {
    extensions: "json jsonc json5 geojson har ipynb webmanifest",
    names: /^(?:composer|deno|flake|pipfile|bun)\.lock$|\.(?:js|css)\.map$/,
    opening: /^\s*(?:\{\s*"|\[\s*(?:\{|"[^"\n]*"\s*,))/,
    load: async () => (await import("./scanners/json.ts")).scanJson,
  },
  yaml: {
    extensions: "yaml yml cff",
    names: /^(?:yarn|pubspec|podfile)\.lock$|^\.clang-(?:format|tidy)$/,
    opening: /^(?:%YAML|---\n[\w-]+:|apiVersion:)/,
    load: async () => (await import("./scanners/yaml.ts")).scan,
  },
  toml: {
    extensions: "toml",
    names: /^(?:(?:cargo|poetry|uv)\.lock|pipfile)$/,
    load: async () => (await import("./scanners/toml.ts")).scan,
  },
  xml: {
    extensions: "xml xsd xsl xslt svg plist csproj vcxproj props targets xaml resx wsdl rss atom",
    opening: /^\s*<\?xml\b/,
    load: async () => (await import("./scanners/xml.ts")).scan,
  },
  ini: {
    extensions: "ini cfg cnf env properties service desktop",
    names: /^\.(?:env(?:\..*)?|editorconfig|gitconfig|npmrc)$/,
    opening: /^(?:(?:[#;].*)?\n)*(?:\[[\w ."-]+\]\s*\n(?:[#;].*\n)*[\w. \t-]+=|(?:export )?[A-Z][A-Z\d_]*=)/,
    load: async () => (await import("./scanners/ini.ts")).scan,
  },
  csv: { extensions: "csv tsv tab psv", load: async () => (await import("./scanners/csv.ts")).scan },
  log: {
    extensions: "log",
    opening: /^(?:.{0,60}\d\d:\d\d:\d\d.*\n(?:(?![^\n]{0,60}\d\d:\d\d:\d\d).*\n){0,30}){3}/,
    load: async () => (await import("./scanners/log.ts")).scan,
  },
  rst: { extensions: "rst rest", load: async () => (await import("./scanners/rst.ts")).scan },
  markdown: {
    extensions: "md markdown mdx mdc mkd mdown qmd rmd",
    opening: /^# \S.*\n\n[^]*\n## /,
    load: async () => (await import("./scanners/markdown.ts")).scan,
  },
  text: { extensions: "", load: async () => (await import("./scanners/plain.ts")).scan },
};
