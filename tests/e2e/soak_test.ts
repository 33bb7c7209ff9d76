import assert from "node:assert/strict";
import { isIsolated } from "../../scripts/isolation.ts";
import { soak } from "../../scripts/soak/soak.ts";

Deno.test("a short soak with kill -9 and a full disk agrees with the plain model", async () => {
  const totals = await soak({ events: 600, sessions: 4, seed: 20261225 });
  assert.equal(totals.events, 600);
  assert.ok(totals.killed > 0 && totals.answers > 0);
  assert.equal(totals.onFullDisk > 0, isIsolated());
});
