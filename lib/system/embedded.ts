/** The files that the build puts inside the executable. */

import type { Buffer } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

/** Undefined when run as source. `path` is from the root of the executable's own file system, where its entry point is. */
export function embeddedFile(path: string): Buffer<ArrayBuffer> | undefined {
  const inside = `${dirname(process.argv[1] ?? "")}/${path}`;
  // An embedded file can be read whole, but not opened.
  return existsSync(inside) ? readFileSync(inside) : undefined;
}
