/** `deno task package [--all]`: the release's archives and their checksums, in `dist/release`. */

import { mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { prepareBuild } from "./build.ts";
import { ROOT } from "./process.ts";
import { writeArchive, writeChecksums } from "./release/archive.ts";
import { papers } from "./release/papers.ts";
import { executableName, HOST, type Platform } from "./toolchain.ts";

const RELEASE = join(ROOT, "dist", "release");

const PLATFORMS: Platform[] = [
  { os: "linux", arch: "x64" },
  { os: "linux", arch: "x64", musl: true },
  { os: "linux", arch: "arm64" },
  { os: "linux", arch: "arm64", musl: true },
  { os: "darwin", arch: "x64" },
  { os: "darwin", arch: "arm64" },
  { os: "win32", arch: "x64" },
];

function archiveName({ os, arch, musl }: Platform): string {
  return os === "win32"
    ? `automode-windows-${arch}.zip`
    : `automode-${os}-${arch}${musl ? "-musl" : ""}.tar.gz`;
}

async function packageAll(platforms: Platform[]): Promise<void> {
  const buildInto = await prepareBuild();
  rmSync(RELEASE, { recursive: true, force: true });
  mkdirSync(RELEASE, { recursive: true });
  const archives: string[] = [];
  for (const platform of platforms) {
    const name = executableName(platform);
    const [binary, archive] = [join(RELEASE, name), join(RELEASE, archiveName(platform))];
    await buildInto(binary, platform);
    await writeArchive(archive, [{ name, data: readFileSync(binary), executable: true }, ...papers()]);
    rmSync(binary);
    archives.push(archive);
    console.log(`${archive}  ${(statSync(archive).size / 1e6).toFixed(1)} MB`);
  }
  writeChecksums(RELEASE, archives);
}

if (Deno.args.some((arg) => arg !== "--all")) {
  console.error("Usage: deno task package [--all]");
  Deno.exit(Deno.args.includes("--help") ? 0 : 1);
}
await packageAll(Deno.args.includes("--all") ? PLATFORMS : [HOST]);
