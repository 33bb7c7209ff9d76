/** Paths as a transcript has them. It may come from another system, and its files may be gone. */

import { posix, win32 } from "node:path";

function rulesFor(path: string): typeof posix {
  return /^(?:[a-z]:[\\/]|\\\\)/i.test(path) ? win32 : posix;
}

/** Absolute where `cwd` is known, with forward slashes. */
export function recordedPath(path: string, cwd = ""): string {
  // Nearly every path is plain already.
  if (path.startsWith("/") && cwd.startsWith("/") && !/\/[./]/.test(path)) return path;
  const rules = rulesFor(cwd || path);
  const whole = rules.isAbsolute(path) || path.startsWith("~")
    ? rules.normalize(path)
    : rules.join(cwd, path);
  return rules === win32 ? whole.replaceAll("\\", "/") : whole;
}
