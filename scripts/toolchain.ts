/**
 * The heavy tools, each pinned in a folder of its own under `toolchain/` so that it is downloaded only when
 * needed and stays out of the product's import map. Their install scripts are never run: the executable is
 * taken straight from the platform's package.
 */

import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, ROOT } from "./process.ts";

const OS = process.platform;
const EXE = OS === "win32" ? ".exe" : "";

/** The path of `file` in the platform package `name` of the tool pinned in `toolchain/<tool>`. */
export async function pinnedExecutable(tool: string, name: string, file: string): Promise<string> {
  const folder = join(ROOT, "scripts", "toolchain", tool);
  const version = /@([\d.]+)"/.exec(readFileSync(join(folder, "deno.json"), "utf8"))?.[1];
  const unpacked = join(folder, "node_modules", ".deno", `${name.replace("/", "+")}@${version}`);
  const path = join(unpacked, "node_modules", name, file + EXE);
  if (!existsSync(path)) await outputOf([Deno.execPath(), "install", "--frozen", "--quiet"], { cwd: folder });
  chmodSync(path, 0o755);
  return path;
}

export function pinnedBun(): Promise<string> {
  const platform = `${OS === "win32" ? "windows" : OS}-${process.arch === "arm64" ? "aarch64" : "x64"}`;
  return pinnedExecutable("bun", `@oven/bun-${platform}`, "bin/bun");
}

export function pinnedClaude(): Promise<string> {
  return pinnedExecutable("claude", `@anthropic-ai/claude-code-${OS}-${process.arch}`, "claude");
}
