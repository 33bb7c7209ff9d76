import assert from "node:assert/strict";
import { converse } from "../harness/claude.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call } from "../harness/scripted_api.ts";

Deno.test("the pinned Claude Code plays a script, and a prompt that nobody approves is refused", async () => {
  using box = new Sandbox({ "a.txt": "alpha\n", "../outside.txt": "beta\n" });
  const session = await converse(box, {
    turns: [["a.txt", "../outside.txt"].map((name) => call("Read", { file_path: box.path(name) }))],
  });
  assert.match(session.results[0].text, /alpha/);
  assert.equal(session.results[1].isError, true);
  assert.equal(session.sent("beta"), false);
});
