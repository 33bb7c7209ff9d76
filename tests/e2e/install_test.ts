import assert from "node:assert/strict";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { automode, BINARY } from "../harness/binary.ts";
import { converse, install } from "../harness/claude.ts";
import { largeSource } from "../harness/samples.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call } from "../harness/scripted_api.ts";

const SETTINGS = "../home/.claude/settings.json";
const RULE = "mcp__automode__extract";
const THEIRS = {
  futureKey: { a: [1, 2] },
  permissions: { allow: ["Bash(ls)"] },
  hooks: {
    PreToolUse: [
      { matcher: "Bash", hooks: [{ type: "command", command: "check" }] },
      { hooks: [{ type: "command", command: "automode guard" }] },
    ],
  },
};

/** Every file and folder with its text, but for what `claude` keeps for itself. */
function snapshot(box) {
  const names = readdirSync(box.root, { recursive: true }).filter((name) =>
    !/^(tmp|bin)|\.claude\.json|backups|\.cache/.test(name)
  );
  return Object.fromEntries(
    names.map((name) => [name, statSync(`${box.root}/${name}`).isFile() && box.read(`../${name}`)]),
  );
}

const serversOf = (box) => {
  const state = JSON.parse(box.read(`${box.config}/.claude.json`));
  return [state, ...Object.values(state.projects ?? {})].flatMap(({ mcpServers }) =>
    Object.values(mcpServers ?? {})
  );
};

const STYLES = {
  "two spaces": `${JSON.stringify(THEIRS, null, 2)}\n`,
  "tabs, CRLF and a byte-order mark": `\ufeff${JSON.stringify(THEIRS, null, "\t").replaceAll("\n", "\r\n")}`,
  "one line": JSON.stringify(THEIRS),
  "an empty object": "{}\n",
  "empty containers": '{\n    "hooks": { "PostToolBatch": [] },\n    "permissions": {}\n}\n',
  "a key pasted twice": '{"hooks": {"PostToolBatch": [{"hooks": []}]}, "hooks": {"Stop": []}}',
  "their own allow rule": `{"permissions": {"allow": ["${RULE}"]}}`,
};

for (const [style, text] of Object.entries(STYLES)) {
  Deno.test(`install twice, then uninstall, gives back settings with ${style} byte for byte`, async () => {
    using box = new Sandbox({ [SETTINGS]: text });
    const before = snapshot(box);
    assert.equal((await automode(box, ["install", "--delegation", "on"])).code, 0);
    const once = snapshot(box);
    assert.match((await automode(box, ["install", "--delegation", "on"])).stdout, /Already installed/);
    assert.deepEqual(snapshot(box), once);
    const { hooks, permissions } = JSON.parse(box.read(SETTINGS).trim());
    assert.deepEqual(hooks.PostToolBatch.map((group) => group.hooks[0].args), [["guard"], ["gate"]]);
    assert.equal(permissions.allow.filter((rule) => rule === RULE).length, 1);
    assert.equal((await automode(box, ["uninstall"])).code, 0);
    assert.deepEqual(snapshot(box), before);
  });
}

for (const scope of ["user", "project", "local"]) {
  Deno.test(`at ${scope} scope, from a path with spaces and quotes, it works and leaves no trace`, async () => {
    using box = new Sandbox({ "big.ts": largeSource() });
    const folder = `${box.root}/bin/it's a "$dir"`;
    mkdirSync(folder);
    copyFileSync(BINARY, `${folder}/automode`);
    const options = { program: [`${folder}/automode`], env: { PATH: `${folder}:${box.env.PATH}` } };
    const before = snapshot(box);
    for (const _ of [1, 2]) await install(box, ["--scope", scope, "--delegation", "on"], options);
    const servers = scope === "project"
      ? Object.values(JSON.parse(box.read(".mcp.json")).mcpServers)
      : serversOf(box);
    const command = scope === "project" ? "automode" : `${folder}/automode`;
    assert.deepEqual(servers.map((server) => [server.command, server.args]), [[command, ["extract-server"]]]);

    const installed = snapshot(box);
    const session = await converse(box, { env: options.env, turns: [call("Read", { file_path: "big.ts" })] });
    assert.match(session.results[0].text, /handler59/);
    for (const name of Object.keys(snapshot(box)).filter((name) => !(name in installed))) {
      rmSync(`${box.root}/${name}`, { recursive: true, force: true });
    }

    assert.equal((await automode(box, ["uninstall", "--scope", scope], options)).code, 0);
    assert.deepEqual(snapshot(box), before);
    assert.deepEqual(serversOf(box), []);
  });
}

Deno.test("a linked settings file stays a link, and keeps its mode", async () => {
  using box = new Sandbox({
    "dotfiles.json": STYLES["two spaces"],
    [SETTINGS]: { symlink: "../../project/dotfiles.json" },
  });
  chmodSync(box.path("dotfiles.json"), 0o640);
  for (const command of ["install", "uninstall"]) {
    await automode(box, [command]);
    assert.ok(lstatSync(box.path(SETTINGS)).isSymbolicLink());
    assert.equal(statSync(box.path(SETTINGS)).mode & 0o777, 0o640);
    assert.equal(box.read("dotfiles.json").includes("PostToolBatch"), command === "install");
  }
  assert.equal(box.read("dotfiles.json"), STYLES["two spaces"]);
});

Deno.test("installing a moved binary replaces the old entries", async () => {
  using box = new Sandbox();
  copyFileSync(BINARY, `${box.bin}/automode`);
  await install(box, [], { program: [`${box.bin}/automode`] });
  await install(box);
  assert.equal(box.read(SETTINGS).split(BINARY).length - 1, 8);
  assert.ok(!box.read(SETTINGS).includes(box.bin));
  assert.deepEqual(serversOf(box).map(({ command }) => command), [BINARY]);
});

Deno.test("uninstall keeps what the person has added or changed since", async () => {
  using box = new Sandbox();
  await automode(box, ["install", "--delegation", "on"]);
  const settings = JSON.parse(box.read(SETTINGS));
  const theirs = { type: "command", command: "notify" };
  settings.hooks.SessionStart[0].hooks.push(theirs);
  const scout = `${box.config}/agents/automode-scout.md`;
  box.write({ [SETTINGS]: settings, [scout]: "my own scout" });
  await automode(box, ["config", "delegation", "shadow"]);
  assert.match((await automode(box, ["uninstall"])).stdout, /changes of yours/);
  assert.deepEqual(JSON.parse(box.read(SETTINGS)), { hooks: { SessionStart: [{ hooks: [theirs] }] } });
  assert.equal(box.read(scout), "my own scout");
  assert.match(box.read(`${box.config}/automode.json`), /shadow/);
});

Deno.test("the scout stays while another scope needs it", async () => {
  using box = new Sandbox();
  for (const scope of ["project", "local"]) await automode(box, ["install", "--scope", scope]);
  for (const [scope, stays] of [["local", true], ["project", false]]) {
    await automode(box, ["uninstall", "--scope", scope]);
    assert.equal(existsSync(box.path(".claude/agents/automode-scout.md")), stays);
  }
});

Deno.test("a dry run lists the changes, names another hook on Read, and changes nothing", async () => {
  using box = new Sandbox({
    [SETTINGS]: { hooks: { PostToolUse: [{ hooks: [{ type: "command", command: "redact" }] }] } },
  });
  const before = snapshot(box);
  const { stdout } = await automode(box, ["install", "--dry-run"]);
  assert.match(stdout, /would wire the hooks[^]*would write the scout/);
  assert.match(stdout, /claude mcp add --scope user automode -- \S+ extract-server/);
  assert.match(stdout, /`redact`.*otherHooksOnlyObserve/);
  assert.deepEqual(snapshot(box), before);
});

const REFUSALS = [
  [{ [SETTINGS]: '{\n"a": 1,,\n}' }, /settings\.json: not valid JSON .* line 2/],
  [{ [SETTINGS]: "// Claude Code ignores this file\n{}" }, /not valid JSON/],
  [{ [SETTINGS]: Uint8Array.from('{"name": "José"}', (letter) => letter.charCodeAt(0)) }, /not UTF-8/],
  [{ [SETTINGS]: "[]" }, /not a JSON object/],
  [{ [SETTINGS]: { hooks: [] } }, /"hooks" is not an object/],
  [{ [SETTINGS]: { permissions: { allow: "Read" } } }, /"permissions.allow" is not a list/],
  [{ ".mcp.json": { mcpServers: { automode: { command: "other" } } } }, /another MCP server is named/],
];

Deno.test("what install cannot safely edit is refused in one line, and nothing changes", async () => {
  for (const [files, cause] of REFUSALS) {
    using box = new Sandbox(files);
    const before = snapshot(box);
    const { code, stderr } = await automode(box, ["install", "--delegation", "on"]);
    assert.deepEqual([code, stderr.split("\n").length], [1, 2]);
    assert.match(stderr, cause);
    assert.deepEqual(snapshot(box), before);
  }
});
