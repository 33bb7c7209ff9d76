/** Building for a system other than this one. */

import { bunPlatform, HOST, pinnedBun, type Platform } from "../toolchain.ts";

export function executableName({ os }: Platform): string {
  return os === "win32" ? "automode.exe" : "automode";
}

export async function targetFlags(platform: Platform): Promise<string[]> {
  if (bunPlatform(platform) === bunPlatform(HOST)) return [];
  return [`--target=bun-${bunPlatform(platform)}`, `--compile-executable-path=${await pinnedBun(platform)}`];
}
