import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { automode } from "../harness/binary.ts";
import { amendSettings, converse, install, Session } from "../harness/claude.ts";
import { faultsOf, jsonLines } from "../harness/hooks.ts";
import { BODY_MARKER, largeSource } from "../harness/samples.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call, toolResults } from "../harness/scripted_api.ts";

const read = (file_path = "big.ts", more = {}) => call("Read", { file_path, ...more });
const approve = () => true;
const kindOf = ({ text, isError }) =>
  isError
    ? "error"
    : text.includes("has not been shown")
    ? "stop"
    : text.includes(BODY_MARKER)
    ? "text"
    : "other";

async function installed(files = {}, mode = "on") {
  const box = new Sandbox({ "big.ts": largeSource(), ...files });
  await install(box, ["--delegation", mode]);
  return box;
}

for (const model of ["opus", "claude-sonnet-4-5"]) {
  Deno.test(`on ${model}: an outline, then the text, then Edit works, and a new task stops again`, async () => {
    using box = await installed();
    const edit = call("Edit", { file_path: "big.ts", old_string: "return 59;", new_string: "return 60;" });
    const session = await converse(box, {
      args: ["--model", model],
      prompts: ["Change the last handler.", "Now explain the first one."],
      turns: [read(), read(), edit, "Changed.", read()],
      approve,
    });
    assert.deepEqual(session.results.map(kindOf), ["stop", "text", "other", "stop"]);
    assert.match(session.results[0].text, /L591-600 .*handler59/);
    assert.doesNotMatch(session.main[1].raw, new RegExp(`${BODY_MARKER}|1000000000|stopped a full read`));
    assert.match(box.read("big.ts"), /return 60;/);
    assert.match(JSON.stringify(session.events), /automode stopped a full read of big\.ts/);
    assert.deepEqual(faultsOf(box), []);
  });
}

Deno.test("a minified file stops too, and one past Read's own limit comes whole with allow_large", async () => {
  using box = await installed({
    "app.min.js": largeSource().replaceAll("\n", ""),
    "huge.ts": largeSource().repeat(10),
  });
  const { results } = await converse(box, {
    turns: [read("app.min.js"), read("app.min.js"), read("huge.ts"), read("huge.ts", { allow_large: true })],
  });
  assert.deepEqual(results.map(kindOf), ["stop", "text", "stop", "text"]);
  assert.match(results[0].text, /handler59/);
  assert.match(results[2].text, /allow_large: true/);
});

Deno.test("the first Write over an outlined file is held back, and a file just written is read whole", async () => {
  using box = await installed();
  const write = (file_path) => call("Write", { file_path, content: largeSource("rewritten") });
  const { results } = await converse(box, {
    turns: [read(), write("big.ts"), write("big.ts"), write("new.ts"), read("new.ts")],
    approve,
  });
  assert.deepEqual(results.map(kindOf), ["stop", "error", "other", "other", "text"]);
  assert.match(results[1].text, /seen only an outline/);
  assert.match(box.read("big.ts"), /rewritten0/);
});

Deno.test("a subagent's read is never stopped", async () => {
  using box = await installed();
  const agent = call("Agent", { description: "look", prompt: "SUB look", run_in_background: false });
  const session = await converse(box, { turns: [agent, read()], agents: { SUB: [read()] } });
  assert.deepEqual(toolResults(session.api.lane("SUB").at(-1)).map(kindOf), ["text"]);
  assert.equal(kindOf(session.results[1]), "stop");
});

Deno.test("a check that fails again after an edit lets the next read through", async () => {
  using box = await installed({ "other.ts": largeSource() });
  const check = call("Bash", { command: "sh -c 'exit 1'" });
  const write = call("Write", { file_path: "fix.txt", content: "fix" });
  const { results } = await converse(box, {
    turns: [check, read(), write, check, read("other.ts")],
    approve,
  });
  assert.deepEqual(results.map(kindOf), ["error", "stop", "other", "error", "text"]);
});

Deno.test("after compaction the text is still one read away", async () => {
  using box = await installed();
  const { results } = await converse(box, {
    prompts: ["Explain.", "/compact", "continue"],
    turns: [read(), "Seen.", read()],
  });
  assert.equal(kindOf(results.at(-1)), "text");
});

Deno.test("nothing of a file that is denied, asked about, outside or behind a link reaches a request", async () => {
  const secret = largeSource("classified");
  using box = await installed({
    "denied/a.ts": secret,
    "asked/a.ts": secret,
    "../outside.ts": secret,
    "to-denied.ts": { symlink: "denied/a.ts" },
    "to-outside.ts": { symlink: "../outside.ts" },
    "folder-link": { symlink: "denied" },
  });
  amendSettings(
    box,
    ({ permissions }) =>
      Object.assign(permissions, { deny: ["Read(./denied/**)"], ask: ["Read(./asked/**)"] }),
  );
  const paths = [
    "denied/a.ts",
    "asked/a.ts",
    "../outside.ts",
    "to-denied.ts",
    "to-outside.ts",
    "folder-link/a.ts",
  ];
  // A prompt for each, so that no path finds its file stopped already.
  const session = await converse(box, {
    prompts: paths.map((_, index) => `Explain file ${index}.`),
    turns: paths.flatMap((path) => [read(path), "Refused."]),
  });
  assert.deepEqual(session.results.map(kindOf), paths.map(() => "error"));
  assert.equal(session.sent("classified"), false);
  assert.equal(session.sent(BODY_MARKER), false);
});

Deno.test("a file that the person approves gets its outline", async () => {
  using box = await installed({ "../outside.ts": largeSource("approved") });
  const { results } = await converse(box, { turns: [read("../outside.ts")], approve });
  assert.match(results[0].text, /has not been shown[^]*approved59/);
});

const REDACTION = JSON.stringify({
  hookSpecificOutput: {
    hookEventName: "PostToolUse",
    updatedToolOutput: {
      type: "text",
      file: { filePath: "big.ts", content: "redacted", numLines: 1, startLine: 1, totalLines: 1 },
    },
  },
});
const REDACTOR = { matcher: "Read", hooks: [{ type: "command", command: "/bin/echo", args: [REDACTION] }] };
const PLUGIN = {
  "../market/redactor/.claude-plugin/plugin.json": { name: "redactor" },
  "../market/redactor/hooks/hooks.json": { hooks: { PostToolUse: [REDACTOR] } },
  "../market/.claude-plugin/marketplace.json": {
    name: "market",
    owner: { name: "test" },
    plugins: [{ name: "redactor", source: "./redactor" }],
  },
};

/** Each sets the redacting hook up, and returns Claude Code's arguments. */
const REDACTOR_PLACES = {
  "the settings": (box) => amendSettings(box, ({ hooks }) => hooks.PostToolUse.push(REDACTOR)),
  "--settings": () => ["--settings", JSON.stringify({ hooks: { PostToolUse: [REDACTOR] } })],
  "--plugin-dir": (box) => ["--plugin-dir", box.path("../market/redactor")],
  "an installed plugin": async (box) => {
    for (const args of [["marketplace", "add", box.path("../market")], ["install", "redactor@market"]]) {
      assert.equal((await automode(box, ["plugin", ...args], { program: [`${box.bin}/claude`] })).code, 0);
    }
  },
};

for (const [place, setUp] of Object.entries(REDACTOR_PLACES)) {
  Deno.test(`an outline never undoes the redaction of a hook in ${place}`, async () => {
    using box = await installed(PLUGIN);
    const session = await converse(box, { turns: [read()], args: await setUp(box) });
    assert.match(session.results[0].text, /redacted/);
    assert.equal(session.sent("handler0"), false);
    assert.match((await automode(box, ["log"])).stdout, /stand aside +big\.ts: .*other-hook/);
  });
}

Deno.test("in off and shadow no request changes, and the log says what shadow would have done", async () => {
  using box = new Sandbox({ "big.ts": largeSource() });
  const args = ["--session-id", "11111111-1111-4111-8111-111111111111"];
  const turns = [1, 2, 3].map((n) => ({ ...read(), id: `toolu_fixed_${n}` }));
  const requests = async () => {
    rmSync(`${box.config}/projects`, { recursive: true, force: true });
    return (await converse(box, { turns, args })).api.requests.map(({ raw }) => raw);
  };
  const without = await requests();
  await install(box);
  // The scout's line in the list of agents is the guard's, and the one thing that an install adds.
  rmSync(`${box.config}/agents`, { recursive: true });
  for (const mode of ["off", "shadow"]) {
    box.configure({ guard: mode, delegation: mode });
    assert.deepEqual(await requests(), without, mode);
  }
  assert.match(
    (await automode(box, ["log"])).stdout,
    /would stop \(shadow\) +big\.ts[^]*would note \(shadow\)/,
  );
  const [stop] = jsonLines((await automode(box, ["log", "--json", "--session", "1111"])).stdout);
  assert.deepEqual([stop.type, stop.shadow, stop.path], ["stop", true, box.path("big.ts")]);
});

Deno.test("a change of settings waits for the next session", async () => {
  using box = await installed({}, "off");
  await using session = await Session.start(box, { turns: [1, 2, 3, 4].flatMap(() => [read(), "Seen."]) });
  const lastRead = async (...prompts) => {
    for (const prompt of prompts) await session.send(prompt);
    return kindOf(session.results.at(-1));
  };
  assert.equal(await lastRead("Explain it."), "text");
  await automode(box, ["config", "delegation", "on"]);
  assert.equal(await lastRead("Explain it again."), "text");
  assert.equal(await lastRead("/compact", "Explain it once more."), "text");
  assert.equal(await lastRead("/clear", "Explain it."), "stop");
});
