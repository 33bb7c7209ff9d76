/** `automode gate` */

import { handle } from "../hooks/gate.ts";
import { runHook } from "./hook.ts";

export function run(args: string[]): Promise<void> {
  return runHook("gate", handle, args);
}
