import assert from "node:assert/strict";
import { allowance } from "../../lib/outline/allowance.ts";

Deno.test("an allowance is spent by work, and not by waiting for a core", () => {
  const isSpent = allowance(50);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  assert.equal(isSpent(), false);
  while (!isSpent());
  assert.equal(isSpent(), true);
});
