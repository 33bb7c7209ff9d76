import assert from "node:assert/strict";
import { stopText } from "../../lib/gate/messages.ts";
import { withReceipt } from "../../lib/gate/receipts.ts";
import { NEW_GATE } from "../../lib/gate/state.ts";
import { gateAfterEdit, gateAfterFailure, gateAfterPrompt } from "../../lib/gate/task_changes.ts";
import { judgeRead } from "../../lib/gate/verdict.ts";

const never = () => false;
const file = (path) => ({ path, device: "1", inode: path });
const read = (path, id = path) => ({ ...file(path), id, kind: "text", full: true });
const edit = (state, path = "a.ts") => gateAfterEdit(state, { path, projectPath: path }, never);

Deno.test("Windows paths are known for instructions too", () => {
  for (const path of ["C:\\work\\claude.md", "C:\\work\\.claude\\skills\\a\\notes.md"]) {
    assert.equal(judgeRead(NEW_GATE, read(path)).verdict.reason, "instructions");
  }
});

Deno.test("a second read is booked even when the file has been edited since", () => {
  const { state } = judgeRead(NEW_GATE, read("a.ts", "first"));
  assert.deepEqual(judgeRead(edit(state), read("a.ts", "second")).verdict, {
    action: "second-read",
    stopId: "first",
  });
});

Deno.test("only the same command failing on both sides of an edit means debugging", () => {
  const stageAfter = (...steps) =>
    steps.reduce((state, step) => step === "edit" ? edit(state) : gateAfterFailure(state, step), NEW_GATE)
      .task.stage?.stage;
  assert.equal(stageAfter("make", "edit", "make"), "debug");
  assert.equal(stageAfter("edit", "make", "make"), undefined);
  assert.equal(stageAfter("make", "edit", "make test"), undefined);
});

Deno.test("the name of the project's own folder rates no task", () => {
  const riskOf = (text) => gateAfterPrompt(NEW_GATE, { text, project: "/work/payments" }, never).task.risk;
  assert.equal(riskOf("Tidy /work/payments/src/list.ts"), undefined);
  assert.equal(riskOf("Tidy /work/payments/src/auth/list.ts"), "auth-path");
});

Deno.test("the state stays bounded, and a read that cannot be marked is not stopped", () => {
  let state = NEW_GATE;
  const sizes = [];
  for (let n = 1000; n < 1400; n++) {
    state = gateAfterFailure(withReceipt(judgeRead(state, read(`f${n}`)).state, file(`f${n}`)), `make ${n}`);
    sizes.push([state.stops, state.judged, state.receipts, state.task.failures].flat().length);
  }
  assert.equal(sizes[399], sizes[99]);
  assert.equal(judgeRead(state, read("one more")).verdict.reason, "too-many-stops");
});

Deno.test("the stop text gives three ways on, in at most 600 bytes", () => {
  assert.equal(
    stopText({ bytes: 30_000, outline: "L1-2 a\n" }),
    `[automode] This file is large (30 KB), so its text has not been shown. Nothing is wrong with it. Choose one:
- Read a range with offset and limit (L120-145 below is offset 120, limit 26).
- Ask mcp__automode__extract a question about it, if you have that tool.
- Repeat this Read for the whole text. It will not be stopped again.

L1-2 a`,
  );
  assert.ok(stopText({ bytes: 1e12, outline: "x" }).length <= 600);
});
