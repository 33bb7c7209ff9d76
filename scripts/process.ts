/** Where the project and its executable are, and running the programs that the scripts drive. */

import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));
export const BINARY: string = join(ROOT, "dist", process.platform === "win32" ? "automode.exe" : "automode");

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
