/** `deno task build`: compiles the Deno source into one executable with Bun. */

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./compiler.ts";
import { stageGrammars } from "./grammars.ts";
import { stageMod } from "./mod_bundle.ts";
import { BINARY, outputOf, ROOT } from "./process.ts";

const WORK_FOLDER = join(ROOT, "dist", "build");

const METAFILE = join(WORK_FOLDER, "inputs.json");
const MOD_METAFILE = join(WORK_FOLDER, "mod_inputs.json");

/** Between them they list every file that went into the executable. */
export const METAFILES: string[] = [METAFILE, MOD_METAFILE];

export type Builder = (outfile: string, targetFlags?: string[]) => Promise<void>;

/** Does once what every target's build shares. */
export async function prepareBuild(): Promise<Builder> {
  // Bun resolves imports from node_modules, which Deno lays out.
  await outputOf([Deno.execPath(), "install", "--frozen", "--quiet"]);
  mkdirSync(WORK_FOLDER, { recursive: true });
  const assets = [stageGrammars(WORK_FOLDER), await stageMod(WORK_FOLDER, MOD_METAFILE)];
  const flags = [...assets.map((folder) => `--asset=${folder}`), `--metafile=${METAFILE}`];
  return (outfile, targetFlags = []) => compile(join(ROOT, "main.ts"), outfile, [...flags, ...targetFlags]);
}

export async function build(): Promise<void> {
  await (await prepareBuild())(BINARY);
}

if (import.meta.main) {
  await build();
  console.log(`Built ${BINARY}`);
}
