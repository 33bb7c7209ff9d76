/** Writing a release's archives, and their checksums. */

import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { createTar } from "nanotar";
import { outputOf } from "../process.ts";
import { pinnedBun } from "../toolchain.ts";

export interface Member {
  name: string;
  data: Uint8Array;
  executable?: boolean;
}

/** Bun carries libdeflate, whose best level is about 3% smaller than `gzip -9`. */
const GZIP =
  'const [from, to] = process.argv.slice(1); await Bun.write(to, Bun.gzipSync(await Bun.file(from).bytes(), { library: "libdeflate", level: 12 }));';

/** The path ends in `.zip` or `.tar.gz`. */
export async function writeArchive(path: string, members: Member[]): Promise<void> {
  if (path.endsWith(".zip")) {
    return writeFileSync(
      path,
      zipSync(Object.fromEntries(members.map(({ name, data }) => [name, data])), { level: 9 }),
    );
  }
  const tar = path.replace(/\.gz$/, "");
  const entries = members.map(({ name, data, executable }) => ({
    name,
    data,
    attrs: { mode: executable ? "755" : "644" },
  }));
  writeFileSync(tar, createTar(entries, { attrs: { uid: 0, gid: 0 } }));
  await outputOf([await pinnedBun(), "--eval", GZIP, tar, path]);
  rmSync(tar);
}

/** In the format of `sha256sum`. */
export function writeChecksums(folder: string, archives: string[]): void {
  const lines = archives.map((path) =>
    `${createHash("sha256").update(readFileSync(path)).digest("hex")}  ${basename(path)}\n`
  );
  writeFileSync(join(folder, "SHA256SUMS"), lines.join(""));
}
