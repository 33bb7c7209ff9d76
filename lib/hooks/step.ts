/** `stepOf` for a hook, which loads the shells' parsers only for a command that needs one. */

import { type GuardedCall, plainStepOf, type Step } from "../guard/plain_step.ts";

export async function lazyStepOf(call: GuardedCall): Promise<Step> {
  return plainStepOf(call) ?? (await import("../guard/step.ts")).parsedStepOf(call);
}
