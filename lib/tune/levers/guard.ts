/** The guard's note on lookups in a row. */

import { hookLever, NO_SAVING } from "../hook_lever.ts";
import type { Lever } from "../lever.ts";

export const guard: Lever = hookLever({
  name: "guard",
  risk: "A model that follows the note works from a subagent's summary, and not from the text.",
  modeKey: "guard",
  numberKey: "guardEvery",
  trials: ({ simulated }) => new Map(simulated.intervals.map((trial) => [trial.guardEvery, trial])),
  measured: () => NO_SAVING,
  recommended: ({ recommendation }) => recommendation.guard,
});
