/** `automode guard` */

import { handle } from "../hooks/guard.ts";
import { runHook } from "./hook.ts";

export function run(args: string[]): Promise<void> {
  return runHook("guard", handle, args);
}
