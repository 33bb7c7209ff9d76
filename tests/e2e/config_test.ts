import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { automode } from "../harness/binary.ts";
import { Sandbox } from "../harness/sandbox.ts";

const USER = "../home/.claude/automode.json";
const PROJECT = ".claude/automode.json";
const config = async (box, args = [], env = {}) => (await automode(box, ["config", ...args], { env })).stdout;

Deno.test("later layers win, and each value says where it came from", async () => {
  using box = new Sandbox({
    [USER]: { guard: "shadow", guardEvery: 4, delegationGateTokens: 1 },
    [PROJECT]: { guardEvery: 5, delegationGateTokens: 2 },
  });
  const shown = await config(box, [], { AUTOMODE_DELEGATION_GATE_TOKENS: "8000" });
  assert.match(shown, /^guard +shadow +\(user: /m);
  assert.match(shown, /^guardEvery +5 +\(project: /m);
  assert.match(shown, /^delegationGateTokens +8000 +\(environment: AUTOMODE_DELEGATION_GATE_TOKENS/m);
  assert.match(shown, /^delegation +off +\(default/m);
});

Deno.test("a file as people and Windows write it is understood", async () => {
  const text =
    '\ufeff{\r\n  // mine\r\n  "delegation": "ON", /* too */ "guard": false,\r\n  "guardEvery": " 8 ",\r\n}';
  for (const encoding of ["utf8", "utf16le"]) {
    using box = new Sandbox({ [USER]: Buffer.from(text, encoding) });
    const shown = await config(box);
    assert.match(shown, /^guard +off[^]*^guardEvery +8 [^]*^delegation +on /m);
    assert.doesNotMatch(shown, /warning/);
  }
});

Deno.test("a bad value falls back to the layer below and is named, and the other keys hold", async () => {
  using box = new Sandbox({
    [USER]: { guardEvery: 4 },
    [PROJECT]: { guardEvery: 0, delegation: "on", delegaton: "off" },
  });
  const shown = await config(box, [], { AUTOMODE_GUARD: "maybe" });
  assert.match(shown, /^guardEvery +4 [^]*^delegation +on /m);
  assert.match(shown, /warning: .*guardEvery cannot be 0/);
  assert.match(shown, /warning: .*unknown key "delegaton" \(did you mean delegation\?\)/);
  assert.match(shown, /warning: AUTOMODE_GUARD: guard cannot be "maybe"/);
});

Deno.test("a repository cannot set the user's own keys, by file, environment or command", async () => {
  using box = new Sandbox({
    [USER]: { extractRequiresRead: true },
    [PROJECT]: { extractRequiresRead: false },
  });
  const shown = await config(box, [], { AUTOMODE_EXTRACT_MODEL: "opus" });
  assert.match(shown, /^extractModel +haiku [^]*^extractRequiresRead +true /m);
  assert.equal(shown.match(/is ignored here/g).length, 2);
  assert.equal((await automode(box, ["config", "--scope", "project", "extractModel", "opus"])).code, 1);
});

Deno.test("setting a value keeps the file's comments, and unsetting it gives the file back", async () => {
  const text = '{\n    // mine\n    "guard": "on"\n}\n';
  using box = new Sandbox({ [USER]: text });
  await config(box, ["gateExclude", "*.{lock,svg}, docs"]);
  assert.match(box.read(USER), /mine[^]*"gateExclude": \[\n {8}"\*\.\{lock,svg\}",\n {8}"docs"\n {4}\]/);
  await config(box, ["--unset", "gateExclude"]);
  assert.equal(box.read(USER), text);
});

Deno.test("setting a value says when a later layer overrides it", async () => {
  using box = new Sandbox({ [PROJECT]: { delegation: "off" } });
  assert.match(
    await config(box, ["delegation", "true"]),
    /Set delegation to on[^]*In this folder it is off \(project/,
  );
});

const git = (box, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd: box.project,
    env: box.env,
    encoding: "utf8",
    stdio: "pipe",
  });
const configIn = async (box, folder, args = []) =>
  (await automode(box, ["config", ...args], { cwd: box.path(folder) })).stdout;

Deno.test("a repository's settings apply in its sub-folders, unless a nearer folder has its own", async () => {
  using box = new Sandbox({
    [PROJECT]: { guardEvery: 5 },
    "a/b/x": "",
    [`own/${PROJECT}`]: { guardEvery: 6 },
    "nested/.git/HEAD": "",
  });
  assert.match(await configIn(box, "a/b"), /^guardEvery +3 /m);
  git(box, "init");
  assert.match(await configIn(box, "a/b"), /^guardEvery +5 /m);
  assert.match(await configIn(box, "own"), /^guardEvery +6 /m);
  assert.match(await configIn(box, "nested"), /^guardEvery +3 /m);
  await configIn(box, "a/b", ["--scope", "project", "guardEvery", "7"]);
  assert.equal(JSON.parse(box.read(PROJECT)).guardEvery, 7);
});

Deno.test("a home folder that is kept in git is not the project of the folders in it", async () => {
  using box = new Sandbox({ "../home/.git/HEAD": "", "../home/notes/x": "" });
  await configIn(box, "../home/notes", ["--scope", "project", "guardEvery", "7"]);
  assert.equal(JSON.parse(box.read(`../home/notes/${PROJECT}`)).guardEvery, 7);
});

Deno.test("the local layer outranks the project's, stays out of git and reaches a worktree", async () => {
  using box = new Sandbox({ [PROJECT]: { guardEvery: 5 } });
  git(box, "init");
  git(box, "add", ".");
  git(box, "commit", "-m", "first");
  git(box, "worktree", "add", "../tree");
  box.write({ ".git/info/exclude": "mine" });
  await config(box, ["--scope", "local", "guardEvery", "6"]);
  await config(box, ["--scope", "local", "guard", "shadow"]);
  assert.deepEqual(JSON.parse(box.read(".claude/automode.local.json")), { guardEvery: 6, guard: "shadow" });
  assert.equal(box.read(".git/info/exclude"), "mine\n**/.claude/automode.local.json\n");
  assert.equal(git(box, "status", "--porcelain"), "");
  for (const folder of [".", "../tree"]) {
    assert.match(await configIn(box, folder), /^guardEvery +6 +\(local: /m);
  }

  assert.equal((await automode(box, ["config", "--scope", "local", "extractModel", "opus"])).code, 1);
  box.write({ ".claude/automode.local.json": { extractModel: "opus" } });
  assert.match(await config(box), /^extractModel +haiku [^]*is ignored here/m);
});
