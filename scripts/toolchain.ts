/**
 * The heavy tools, each pinned in a folder of its own under `toolchain/` so that it is downloaded only when
 * needed and stays out of the product's import map. Their install scripts are never run: the executable is
 * taken straight from the platform's package.
 */

import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, ROOT } from "./process.ts";

const PINS = join(ROOT, "scripts", "toolchain");

/** A system as npm names it. */
export interface Platform {
  os: string;
  arch: string;
  musl?: boolean;
}

export const HOST: Platform = {
  os: process.platform,
  arch: process.arch,
  musl: process.platform === "linux" && existsSync("/etc/alpine-release"),
};

/** Installing for one platform removes another's packages, so each foreign platform gets a copy of the pins. */
function installFolder(tool: string, { os, arch }: Platform): string {
  const pins = join(PINS, tool);
  if (os === HOST.os && arch === HOST.arch) return pins;
  const copy = join(ROOT, "dist", "build", `${tool}-${os}-${arch}`);
  for (const file of ["deno.json", "deno.lock"]) cpSync(join(pins, file), join(copy, file));
  return copy;
}

async function installInto(folder: string, { os, arch }: Platform): Promise<void> {
  await outputOf([Deno.execPath(), "install", "--frozen", "--quiet", "--os", os, "--arch", arch], {
    cwd: folder,
  });
}

export async function installTools(): Promise<void> {
  // The pinned Deno is only ever wanted for another system.
  for (const tool of readdirSync(PINS)) if (tool !== "deno") await installInto(join(PINS, tool), HOST);
}

/** The path of `file` in the platform package `name` of the tool pinned in `toolchain/<tool>`. */
export async function pinnedExecutable(
  tool: string,
  name: string,
  file: string,
  platform: Platform = HOST,
): Promise<string> {
  const folder = installFolder(tool, platform);
  const version = /@([\d.]+)"/.exec(readFileSync(join(folder, "deno.json"), "utf8"))?.[1];
  const unpacked = join(folder, "node_modules", ".deno", `${name.replace("/", "+")}@${version}`);
  const path = join(unpacked, "node_modules", name, platform.os === "win32" ? `${file}.exe` : file);
  if (!existsSync(path)) await installInto(folder, platform);
  chmodSync(path, 0o755);
  return path;
}

/** Bun's name for a platform, as in `linux-aarch64-musl`. */
export function bunPlatform({ os, arch, musl }: Platform): string {
  return `${os === "win32" ? "windows" : os}-${arch === "arm64" ? "aarch64" : arch}${musl ? "-musl" : ""}`;
}

export function executableName({ os }: Platform): string {
  return os === "win32" ? "automode.exe" : "automode";
}

export function pinnedBun(platform: Platform = HOST): Promise<string> {
  return pinnedExecutable("bun", `@oven/bun-${bunPlatform(platform)}`, "bin/bun", platform);
}

/** `claude-oldest` is the first version that runs the mod. */
export function pinnedClaude(
  pin: "claude" | "claude-oldest" = "claude",
  platform: Platform = HOST,
): Promise<string> {
  const { os, arch, musl } = platform;
  return pinnedExecutable(
    pin,
    `@anthropic-ai/claude-code-${os}-${arch}${musl ? "-musl" : ""}`,
    "claude",
    platform,
  );
}
