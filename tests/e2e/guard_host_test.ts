import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { BINARY } from "../harness/binary.ts";
import { converse, install, Session } from "../harness/claude.ts";
import { faultsOf } from "../harness/hooks.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call } from "../harness/scripted_api.ts";

const FILES = {
  "a.txt": "alpha\n",
  "n.ipynb": { cells: [{ cell_type: "code", id: "c1", source: ["x"] }], metadata: {} },
};
const read = call("Read", { file_path: "a.txt" });
const bash = (command, more = {}) => call("Bash", { command, ...more });
const agent = (more = {}) =>
  call("Agent", { description: "look", prompt: "SUB look", run_in_background: false, ...more });
const approve = () => true;

/** The counts that the notes in a request give. */
const notesIn = (request) =>
  [...request.raw.matchAll(/automode: (\d+) lookups in a row/g)].map(([, n]) => Number(n));

/** Claude Code moves its cache mark to the end of each request, and wraps the text that carries it in a block. */
function unmarked({ system, tools, messages }) {
  const blocks = messages.map(({ role, content }) => ({
    role,
    content: typeof content === "string" ? [{ type: "text", text: content }] : content,
  }));
  return JSON.stringify(
    [system, tools, ...blocks],
    (key, value) => key === "cache_control" ? undefined : value,
  );
}

Deno.test("the note follows the third and the sixth lookup, and each request starts with the one before", async () => {
  using box = new Sandbox(FILES);
  await install(box);
  const lookups = [
    read,
    bash("cat a.txt"),
    bash("grep -n alpha a.txt | head -1"),
    read,
    bash("ls"),
    read,
    read,
  ];
  const { main, results } = await converse(box, { turns: lookups, prompts: ["Look around.", "Thanks."] });

  assert.deepEqual(main.map(notesIn), [[], [], [], [3], [3], [3], [3, 6], [3, 6], [3, 6]]);
  assert.match(main[3].raw, /automode-scout agent/);
  assert.deepEqual(results.filter(({ isError }) => isError), []);
  for (const [index, request] of main.slice(1).entries()) {
    assert.ok(
      unmarked(request.body).startsWith(unmarked(main[index].body).slice(0, -1)),
      `request ${index + 1}`,
    );
  }
  assert.deepEqual(faultsOf(box), []);
});

const BETWEEN = [
  ["Edit", "resets", call("Edit", { file_path: "a.txt", old_string: "alpha", new_string: "beta" })],
  ["Write", "resets", call("Write", { file_path: "new.txt", content: "new" })],
  [
    "NotebookEdit",
    "resets",
    call("NotebookEdit", { notebook_path: "n.ipynb", cell_id: "c1", new_source: "y" }),
  ],
  ["Agent", "resets", agent()],
  ["a command that writes", "resets", bash("cat a.txt > b.txt")],
  ["a background command", "resets", bash("cat a.txt", { run_in_background: true })],
  ["another tool", "holds", call("ToolSearch", { query: "select:WebFetch" })],
];

for (const [name, effect, between] of BETWEEN) {
  Deno.test(`${name} ${effect} the count in Claude Code`, async () => {
    using box = new Sandbox(FILES);
    await install(box);
    const { main } = await converse(box, {
      turns: [read, read, between, read, read, read],
      agents: { SUB: [] },
      approve,
    });
    assert.equal(main.findIndex((request) => notesIn(request).length > 0), effect === "holds" ? 4 : 6);
    assert.deepEqual(notesIn(main.at(-1)), [3]);
  });
}

Deno.test("a prompt from the person resets the count", async () => {
  using box = new Sandbox(FILES);
  await install(box);
  const session = await converse(box, {
    turns: [read, read, "So far.", read, read],
    prompts: ["Look.", "Look more."],
  });
  assert.equal(session.results.length, 4);
  assert.deepEqual(notesIn(session.main.at(-1)), []);
});

Deno.test("a task notification holds the count", async () => {
  using box = new Sandbox(FILES);
  await install(box);
  const waiting = bash("until [ -e go ]; do sleep 0.05; done", { run_in_background: true });
  await using session = await Session.start(box, { turns: [waiting, read, read, "Waiting.", read], approve });
  await session.send("Look.");
  const notified = session.nextResult();
  box.write({ go: "" });
  await notified;
  assert.ok(session.sent("<task-notification>"));
  assert.deepEqual(notesIn(session.main.at(-1)), [3]);
});

Deno.test("the scout runs on Haiku in a small request, and its lookups never count", async () => {
  using box = new Sandbox({ ...FILES, "CLAUDE.md": "project_rules_marker" });
  await install(box);
  const session = await converse(box, {
    turns: [agent({ subagent_type: "automode-scout" }), read, read],
    agents: { SUB: [read, read, [read, read], "It says alpha."] },
  });
  const [first, ...later] = session.api.lane("SUB");
  assert.match(first.body.model, /haiku/);
  assert.ok(first.raw.length < 15_000, `${first.raw.length} bytes`);
  assert.doesNotMatch(first.raw, /project_rules_marker/);
  assert.equal(later.length, 3);
  assert.deepEqual(session.api.requests.flatMap(notesIn), []);
});

Deno.test("parallel lookups earn one note, also under two installs", async () => {
  using box = new Sandbox(FILES);
  await install(box);
  copyFileSync(BINARY, `${box.bin}/automode`);
  await install(box, ["--scope", "local"], { program: [`${box.bin}/automode`] });
  const { main } = await converse(box, { turns: [[read, read], [read, read, read], read] });
  assert.deepEqual(main.map(notesIn), [[], [], [5], [5, 6]]);
});

Deno.test("the README's hook entry works as it stands, on plain and on parsed commands", async () => {
  using box = new Sandbox(FILES);
  const [, entry] = readFileSync(new URL("../../README.md", import.meta.url), "utf8").match(
    /```json(.+?)```/s,
  );
  box.write({ [`${box.config}/settings.json`]: entry, [`${box.bin}/automode`]: { symlink: BINARY } });
  const turns = [read, bash("cat a.txt | head -1"), bash('cat "$(ls a.txt)"')];
  assert.deepEqual((await converse(box, { turns, approve })).main.map(notesIn), [[], [], [], [3]]);
});

for (const event of ["PreToolUse", "PostToolUse"]) {
  Deno.test(`the guard works alone, wired by hand to ${event}`, async () => {
    using box = new Sandbox(FILES);
    const hooks = { [event]: [{ hooks: [{ type: "command", command: `'${BINARY}' guard` }] }] };
    box.write({ [`${box.config}/settings.json`]: { hooks } });
    const session = await converse(box, {
      turns: [read, read, "So far.", read, read, read],
      prompts: ["Look.", "More."],
    });
    assert.deepEqual(session.main.map(notesIn), [[], [], [], [], [], [], [3]]);
    assert.equal(session.sent("automode-scout"), false);
  });
}
