/** Which package holds each grammar, and loading one when it is first needed. */

import { existsSync, readFileSync } from "node:fs";
import { Language, Parser } from "web-tree-sitter";

const REPOMIX = "@repomix/tree-sitter-wasms";
const CURSORLESS = "@cursorless/tree-sitter-wasms";

export const GRAMMAR_PACKAGES = {
  bash: CURSORLESS,
  c: REPOMIX,
  c_sharp: REPOMIX,
  cpp: REPOMIX,
  css: REPOMIX,
  elixir: CURSORLESS,
  go: REPOMIX,
  java: REPOMIX,
  javascript: REPOMIX,
  kotlin: CURSORLESS,
  lua: CURSORLESS,
  php: REPOMIX,
  python: REPOMIX,
  ruby: REPOMIX,
  rust: REPOMIX,
  scala: CURSORLESS,
  swift: REPOMIX,
  tsx: REPOMIX,
  typescript: REPOMIX,
} as const;

export type Grammar = keyof typeof GRAMMAR_PACKAGES;

/** The folder, at the root of the compiled executable's own file system, that the build puts the files in. */
export const EMBEDDED_FOLDER = "grammars";

export const RUNTIME_FILE = "web-tree-sitter/web-tree-sitter.wasm";

export function grammarFile(grammar: Grammar): string {
  return `${GRAMMAR_PACKAGES[grammar]}/out/tree-sitter-${grammar}.wasm`;
}

/** From the executable when compiled, and from the package when run as source. */
function readWasm(file: string): Uint8Array<ArrayBuffer> {
  const embedded = `${import.meta.dirname}/${EMBEDDED_FOLDER}/${file.split("/").at(-1)}`;
  return readFileSync(existsSync(embedded) ? embedded : new URL(import.meta.resolve(file)));
}

let runtime: { memory: WebAssembly.Memory; ready: Promise<void> } | undefined;
const loaded = new Map<Grammar, Promise<Language>>();

function startRuntime(): NonNullable<typeof runtime> {
  // Compiling starts here, on another thread, while the runtime's JavaScript sets itself up.
  const compiling = WebAssembly.compile(readWasm(RUNTIME_FILE));
  // The sizes, in pages, that the runtime would choose itself.
  const memory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
  const ready = new Promise<void>((resolve, reject) => {
    Parser.init({
      wasmMemory: memory,
      instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ): void {
        compiling.then((module) => receive(new WebAssembly.Instance(module, imports), module)).catch(reject);
      },
    }).then(resolve, reject);
  });
  return { memory, ready };
}

/** The size of the heap that all parsers share. It never shrinks. */
export function heapBytes(): number {
  return runtime?.memory.buffer.byteLength ?? 0;
}

async function load(grammar: Grammar): Promise<Language> {
  runtime ??= startRuntime();
  const [module] = await Promise.all([WebAssembly.compile(readWasm(grammarFile(grammar))), runtime.ready]);
  return Language.loadSync(module);
}

/** A new parser, which the caller deletes. */
export async function parserFor(grammar: Grammar): Promise<Parser> {
  const loading = loaded.get(grammar) ?? load(grammar);
  loaded.set(grammar, loading);
  const language = await loading;
  return new Parser().setLanguage(language);
}
