/** `deno task build`: compiles the Deno source into one executable with Bun. */

import { join } from "node:path";
import { stageGrammars } from "./grammars.ts";
import { outputOf, ROOT } from "./process.ts";
import { pinnedBun } from "./toolchain.ts";

export const BINARY: string = join(ROOT, "dist", process.platform === "win32" ? "automode.exe" : "automode");

const BUN_FLAGS = [
  "--compile",
  "--bytecode",
  "--format=esm",
  // Each subcommand becomes a chunk of its own, so a hook loads only what it imports.
  "--splitting",
  "--minify",
  // Otherwise the binary would load the `.env`, and run the bunfig preload, of the user's repository.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
];

export async function build(outfile: string = BINARY, extraFlags: string[] = []): Promise<void> {
  // Bun resolves imports from node_modules, which Deno lays out.
  await outputOf([Deno.execPath(), "install", "--frozen", "--quiet"]);
  const flags = [...BUN_FLAGS, `--asset=${stageGrammars(join(ROOT, "dist"))}`, ...extraFlags];
  await outputOf([await pinnedBun(), "build", ...flags, "main.ts", "--outfile", outfile]);
}

if (import.meta.main) {
  await build();
  console.log(`Built ${BINARY}`);
}
