/** Finding a program on PATH. */

import { accessSync, constants, statSync } from "node:fs";
import { posix, win32 } from "node:path";

/**
 * Where a program might be, in order. Relative folders are passed over, so that a repository cannot supply one.
 * On Windows only `.exe` counts: a `.cmd` shim cannot be started without a shell.
 */
export function programCandidates(name: string, searchPath: string, platform: string): string[] {
  const { delimiter, isAbsolute, join } = platform === "win32" ? win32 : posix;
  const file = platform === "win32" && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  if (isAbsolute(file)) return [file];
  const folders = searchPath.split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  return folders.filter((folder) => isAbsolute(folder)).map((folder) => join(folder, file));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The absolute path of a program, given by its name or by that path; undefined when it cannot be run. */
export function findProgram(name: string, searchPath: string = process.env.PATH ?? ""): string | undefined {
  return programCandidates(name, searchPath, process.platform).find(isExecutable);
}
