/** `deno task build`: compiles the Deno source into one executable with Bun. */

import { mkdirSync, rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { compile } from "./build/compiler.ts";
import { profileHooks } from "./build/profile.ts";
import { stageSource } from "./build/schemas.ts";
import { stageGrammars } from "./grammars.ts";
import { BINARY, outputOf, ROOT } from "./process.ts";

const WORK_FOLDER = join(ROOT, "dist", "build");

/** Lists every file that went into the executable. */
export const METAFILE: string = join(WORK_FOLDER, "inputs.json");

export type Builder = (outfile: string, targetFlags?: string[]) => Promise<void>;

/** Does once what every target's build shares, which takes a first build for this machine to profile. */
export async function prepareBuild(): Promise<Builder> {
  // Bun resolves imports from node_modules, which Deno lays out.
  await outputOf([Deno.execPath(), "install", "--frozen", "--quiet"]);
  mkdirSync(WORK_FOLDER, { recursive: true });
  const assets = `--asset=${stageGrammars(WORK_FOLDER)}`;
  const draft = join(WORK_FOLDER, basename(BINARY));
  const entry = await stageSource(join(WORK_FOLDER, "source"));
  await compile(entry, draft, [`--metafile=${METAFILE}`]);
  const order = (await profileHooks(draft, WORK_FOLDER)).map((file) =>
    `--bytecode-order=${relative(ROOT, file)}`
  );
  rmSync(draft);
  return (outfile, targetFlags = []) => compile(entry, outfile, [assets, ...order, ...targetFlags]);
}

export async function build(): Promise<void> {
  await (await prepareBuild())(BINARY);
}

if (import.meta.main) {
  await build();
  console.log(`Built ${BINARY}`);
}
