/**
 * Loading zod and building its schemas would take a quarter of a hook's time. So the build has zod's own compiler
 * turn the hooks' schemas into plain functions. Such a module may export only schemas, its users may call only
 * `safeParse(value).data`, and a schema that needs anything of zod at run time fails the build.
 */

import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type $ZodType, compileFn } from "zod/v4/core";
import { ROOT } from "../process.ts";

export const PRECOMPILED_MODULES: string[] = ["lib/claude/hook_schemas.ts", "lib/store/state_schemas.ts"];

const PRELUDE = `const INVALID = Symbol();
const asSchema = (parse) => ({
  safeParse(value) {
    const data = parse(value);
    return data === INVALID ? {} : { data };
  },
});`;

function precompile([name, schema]: [string, $ZodType]): string {
  const { code = "" } = compileFn(schema, { debug: true });
  if (!code.startsWith("// Constants: INVALID\n")) throw new Error(`${name} needs zod at run time`);
  return `export const ${name} = asSchema((input) => {\n${code}\n});`;
}

/** The JavaScript that stands in for one of `PRECOMPILED_MODULES`. */
export async function precompiledText(module: string): Promise<string> {
  const schemas: Record<string, $ZodType> = await import(pathToFileURL(join(ROOT, module)).href);
  return [PRELUDE, ...Object.entries(schemas).map(precompile)].join("\n");
}

/** Copies the source into `folder`, with those modules replaced. Returns the entry point. */
export async function stageSource(folder: string): Promise<string> {
  rmSync(folder, { recursive: true, force: true });
  for (const name of ["main.ts", "deno.json", "lib"]) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  for (const module of PRECOMPILED_MODULES) {
    writeFileSync(join(folder, module), await precompiledText(module));
  }
  return join(folder, "main.ts");
}
