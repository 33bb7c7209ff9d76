/** The gate's stop on the first full read of a large file. */

import { hookLever } from "../hook_lever.ts";
import type { Lever } from "../lever.ts";

export const gate: Lever = hookLever({
  name: "gate",
  risk: "The model may act on an outline or a part of a file that it would have read whole.",
  modeKey: "delegation",
  numberKey: "delegationGateTokens",
  trials({ simulated, recommendation }, among) {
    const hasGuard = among === "together" && recommendation.guard.mode === "on";
    return new Map(
      simulated.thresholds.map((trial) => [trial.gateTokens, hasGuard ? trial.besideGuard : trial]),
    );
  },
  measured({ measured }) {
    const { gateNetUsd = 0, gateNetShare = 0 } = measured ?? {};
    return { low: gateNetUsd, high: gateNetUsd, lowShare: gateNetShare, highShare: gateNetShare };
  },
  recommended: ({ recommendation: { delegation } }) => ({ ...delegation, number: delegation.gateTokens }),
});
