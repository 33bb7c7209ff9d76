/** The released automode, for the benchmarks to compare with. */

import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { outputOf, ROOT } from "../process.ts";

export const RELEASED_COMMIT = "d50bffa";

const FOLDER = join(ROOT, "dist", "released");
const EXECUTABLE = join(FOLDER, "dist", "automode");

/** The executable that `AUTOMODE_RELEASED` names, or else one built from the commit, which takes the network once. */
export async function releasedBinary(): Promise<string> {
  if (process.env.AUTOMODE_RELEASED) return process.env.AUTOMODE_RELEASED;
  if (!existsSync(EXECUTABLE)) {
    mkdirSync(FOLDER, { recursive: true });
    const archive = join(FOLDER, "source.tar");
    await outputOf(["git", "archive", "--output", archive, RELEASED_COMMIT]);
    await outputOf(["tar", "-xf", archive], { cwd: FOLDER });
    await outputOf([Deno.execPath(), "task", "build"], { cwd: FOLDER });
  }
  return EXECUTABLE;
}
