/** Running the programs that the scripts drive. */

import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program on this terminal and returns its exit code. */
export async function exitCodeOf(
  [program, ...args]: string[],
  options: Deno.CommandOptions = {},
): Promise<number> {
  const child = new Deno.Command(program ?? "", { cwd: ROOT, ...options, args }).spawn();
  return (await child.status).code;
}

/** Runs a program and returns its stdout. Throws, with all that it printed, when it fails. */
export async function outputOf(
  [program, ...args]: string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const result = await new Deno.Command(program ?? "", { cwd: ROOT, ...options, args }).output();
  const [stdout = "", stderr] = [result.stdout, result.stderr].map((bytes) =>
    new TextDecoder().decode(bytes)
  );
  if (!result.success) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}
