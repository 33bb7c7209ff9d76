/** `deno task package [--all]`: the release's archives and their checksums, in `dist/release`. */

import { mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { prepareBuild } from "./build.ts";
import { ROOT } from "./process.ts";
import { type Member, writeArchive, writeChecksums } from "./release/archive.ts";
import { thirdPartyNotices } from "./release/licences.ts";
import { bunPlatform, HOST, pinnedBun, type Platform } from "./toolchain.ts";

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

async function targetFlags(platform: Platform): Promise<string[]> {
  if (bunPlatform(platform) === bunPlatform(HOST)) return [];
  return [`--target=bun-${bunPlatform(platform)}`, `--compile-executable-path=${await pinnedBun(platform)}`];
}

async function packageAll(platforms: Platform[]): Promise<void> {
  const buildInto = await prepareBuild();
  const papers: Member[] = [
    ...["LICENSE", "README.md"].map((name) => ({ name, data: readFileSync(join(ROOT, name)) })),
    { name: "THIRD_PARTY_LICENSES.txt", data: new TextEncoder().encode(thirdPartyNotices()) },
  ];
  rmSync(RELEASE, { recursive: true, force: true });
  mkdirSync(RELEASE, { recursive: true });
  const archives: string[] = [];
  for (const platform of platforms) {
    const name = platform.os === "win32" ? "automode.exe" : "automode";
    const [binary, archive] = [join(RELEASE, name), join(RELEASE, archiveName(platform))];
    await buildInto(binary, await targetFlags(platform));
    await writeArchive(archive, [{ name, data: readFileSync(binary), executable: true }, ...papers]);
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
