import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { automode, BINARY } from "../harness/binary.ts";
import { amendSettings, converse, install } from "../harness/claude.ts";
import { faultsOf } from "../harness/hooks.ts";
import { BODY_MARKER, largeSource } from "../harness/samples.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call, toolResults } from "../harness/scripted_api.ts";

const read = (file_path) => call("Read", { file_path });
const write = (file_path) => call("Write", { file_path, content: "gone\n" });
const ACCEPT_EDITS = ["--permission-mode", "acceptEdits"];

async function installed(names) {
  const box = new Sandbox(Object.fromEntries(names.map((name) => [name, largeSource()])));
  await install(box, ["--delegation", "on"]);
  return box;
}

Deno.test("a Write that Claude Code would refuse without automode is refused in the next task too", async () => {
  using box = await installed(["big.ts"]);
  const session = await converse(box, {
    args: [...ACCEPT_EDITS, "--model", "claude-sonnet-4-5"],
    prompts: ["Explain it.", "Start it afresh."],
    turns: [read("big.ts"), "done", write("big.ts")],
  });
  assert.match(session.results[1].text, /automode: you have not seen/);
  assert.equal(box.read("big.ts"), largeSource());
});

Deno.test("the Write hold outlasts a prompt, a compaction, a fork and a resume with the gate off", async () => {
  const names = ["prompt.ts", "compact.ts", "fork.ts", "resume.ts"];
  using box = await installed(names);
  const first = await converse(box, {
    args: ACCEPT_EDITS,
    prompts: ["Explain these.", "Now start the first afresh."],
    turns: [names.map(read), "done", write("prompt.ts")],
  });
  const resume = [...ACCEPT_EDITS, "--resume", first.id];
  const fork = await converse(box, { args: [...resume, "--fork-session"], turns: [write("fork.ts")] });
  assert.notEqual(fork.id, first.id);
  box.configure({ delegation: "off" });
  const resumed = await converse(box, {
    args: resume,
    prompts: ["And the last.", "/compact", "And the second."],
    turns: [write("resume.ts"), "done", write("compact.ts")],
  });
  assert.deepEqual(names.filter((name) => box.read(name) !== largeSource()), []);
  // After a compaction Claude Code may refuse the Write by itself.
  for (const { text } of [first.results.at(-1), fork.results.at(-1), toolResults(resumed.main[1]).at(-1)]) {
    assert.match(text, /automode: you have not seen/);
  }
});

Deno.test("when a stop's second step dies, the model is told to repeat the Read, and a later task lets it", async () => {
  using box = await installed(["big.ts"]);
  box.write({ "../dying/automode": `#!/bin/sh\nkill -9 $$\n` });
  chmodSync(box.path("../dying/automode"), 0o755);
  amendSettings(box, ({ hooks }) => {
    hooks.PostToolUse = JSON.parse(
      JSON.stringify(hooks.PostToolUse).replaceAll(BINARY, box.path("../dying/automode")),
    );
  });
  const session = await converse(box, {
    prompts: ["Explain it.", "Explain its handlers."],
    turns: [read("big.ts"), "done", read("big.ts")],
  });
  assert.match(session.results[0].text, /shorter than the provided offset/);
  assert.match(session.main[1].raw, /Repeat the Read: it will not be stopped again/);
  assert.ok(session.results[1].text.includes(BODY_MARKER));
  assert.match(faultsOf(box).join(), /second step of a stop/);
  assert.match((await automode(box, ["log"])).stdout, /stop failed +big\.ts[^]*\[stop-failed\]/);
});
