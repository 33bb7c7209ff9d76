/** Compiling with the pinned Bun. */

import { join } from "node:path";
import { outputOf, ROOT } from "./process.ts";
import { pinnedBun } from "./toolchain.ts";

const MAIN = join(ROOT, "main.ts");
/** Bun does not follow `new Worker`, so each is named as an entry point. */
const WORKERS = [join(ROOT, "lib", "report", "input", "worker.ts")];

const BUN_FLAGS = [
  "--compile",
  // `--aot` can start sooner still, but takes more memory, and the outline's parser fails under it.
  "--bytecode",
  "--format=esm",
  // Each subcommand becomes a chunk of its own, so a hook loads only what it imports.
  "--splitting",
  // Every chunk that a hook loads takes time, however small it is.
  "--min-chunk-size=16384",
  "--minify",
  // Leaves out Bun's own command line, a third of the executable. `--trim-locales` would take off a little
  // more, but then the process exits on a locale that is missing.
  "--trim",
  // Loaded only on demand, and never here: iconv-lite's tables of other encodings, and the SDK's tools for agents.
  ...["big5-added", "cp936", "cp949", "cp950", "eucjp", "gb18030-ranges", "gbk-added"]
    .map((table) => `--external=*/tables/${table}.json`),
  "--external=*/agent-toolset/node.mjs",
  // A hook ends before compiled code could pay for the compiler's threads and memory.
  "--compile-jit-policy=10",
  // Otherwise the binary would load the `.env`, and run the bunfig preload, of the user's repository.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
];

export async function compile(entry: string, outfile: string, extraFlags: string[] = []): Promise<void> {
  const entries = entry === MAIN ? [entry, ...WORKERS] : [entry];
  await outputOf([await pinnedBun(), "build", ...BUN_FLAGS, ...extraFlags, ...entries, "--outfile", outfile]);
}
