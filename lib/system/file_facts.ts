/** Which file a path names, however it is spelled. */

import { type BigIntStats, statSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import type { FileIdentity } from "./file_identity.ts";
import { realPathOf } from "./files.ts";

export interface FileFacts extends FileIdentity {
  bytes: number;
  isRegular: boolean;
}

export function factsOf(realPath: string, stats: BigIntStats): FileFacts {
  return {
    path: realPath,
    device: String(stats.dev),
    inode: String(stats.ino),
    bytes: Number(stats.size),
    isRegular: stats.isFile(),
  };
}

/** Undefined when the path leads nowhere. The file is not opened, which a FIFO would hang on. */
export function identify(path: string): FileFacts | undefined {
  const realPath = realPathOf(path);
  const stats = realPath === undefined
    ? undefined
    : statSync(realPath, { bigint: true, throwIfNoEntry: false });
  return realPath === undefined || stats === undefined ? undefined : factsOf(realPath, stats);
}

/** With forward slashes; relative to `folder` if it is inside, else absolute. */
export function pathWithin(folder: string, path: string): string {
  const inside = [folder, realPathOf(folder) ?? folder].map((root) => relative(root, path))
    .find((rest) => !/^\.\.([\\/]|$)/.test(rest) && !isAbsolute(rest));
  return process.platform === "win32" ? (inside ?? path).replaceAll("\\", "/") : inside ?? path;
}
