import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { automode } from "../harness/binary.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { longSession, steady } from "../report/support.ts";

const PROJECTS = "../home/.claude/projects";

/** One session of today with 101 requests, and one of 40 days ago with 1. */
function withSessions() {
  return new Sandbox({
    [`${PROJECTS}/shop/s1.jsonl`]: longSession().text,
    [`${PROJECTS}/api/s2.jsonl`]: steady([], { sessionId: "s2", start: Date.now() - 40 * 86_400_000 }).text,
  });
}

async function report(box, ...args) {
  const { code, stdout, stderr } = await automode(box, ["report", "--json", ...args]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

Deno.test("report takes the last 30 days by default, and all of what is named", async () => {
  using box = withSessions();
  const requests = async (...args) => (await report(box, ...args)).requests;
  assert.equal(await requests(), 101);
  assert.equal(await requests("--since", "6w"), 102);
  assert.equal(await requests(PROJECTS), 102);
  assert.equal(await requests(PROJECTS, "--since", "30d"), 101);
  assert.equal(await requests(`${PROJECTS}/api/s2.jsonl`), 1);
});

Deno.test("report changes nothing on disk but the page", async () => {
  using box = withSessions();
  const listing = () =>
    readdirSync(box.root, { recursive: true }).filter((name) => !name.startsWith("project"))
      .map((name) => `${name} ${statSync(join(box.root, name)).mtimeMs}`).sort();
  const before = listing();
  const { code, stdout } = await automode(box, ["report", "--html", "page.html"]);
  assert.deepEqual([code, listing(), readdirSync(box.project)], [0, before, ["page.html"]]);
  assert.match(stdout, /Simulated net saving[^]*page\.html/);
  assert.match(box.read("page.html"), /^<!doctype html>/);
});

Deno.test("the recommended commands run, and leave nothing more to recommend", async () => {
  using box = withSessions();
  box.write({ ".claude/automode.json": { delegationGateTokens: 20_000 } });
  const { commands } = (await report(box)).recommendation;
  assert.equal(commands.length, 2);
  for (const command of commands) assert.equal((await automode(box, command.split(" ").slice(1))).code, 0);
  assert.deepEqual((await report(box)).recommendation.commands, []);
});

Deno.test("report takes prices from the settings, and names a setting that it passes over", async () => {
  using box = withSessions();
  box.configure({ prices: { "claude-opus-5-5": { input: 0, output: 1e6 } }, guardEvery: "often" });
  const { stdout, stderr } = await automode(box, ["report", "--json"]);
  assert.equal(JSON.parse(stdout).costUsd, 101 * 150);
  assert.match(stderr, /guardEvery cannot be/);
});

Deno.test("with nothing to report on, it says where it looked", async () => {
  using box = new Sandbox();
  const where = join(box.config, "projects");
  const plain = await automode(box, ["report"]);
  assert.ok(plain.code === 0 && plain.stdout.includes(`No transcripts found in ${where}`));
  const json = await automode(box, ["report", "--json"]);
  assert.ok(JSON.parse(json.stdout).sessions === 0 && json.stderr.includes(where));
  box.write({ [`${PROJECTS}/api/s1.jsonl`]: `${steady([], { start: 1e12 }).text}{"cut` });
  assert.match(
    (await automode(box, ["report"])).stdout,
    /No requests since .* --since all\. Skipped 1 broken line/,
  );
});

const MISTAKES = [
  [["gone.jsonl"], /no file or folder at "gone\.jsonl"/],
  [[PROJECTS, "gone"], /no file or folder at "gone"/],
  [[""], /no file or folder/],
  [["--since", "lately"], /--since cannot be "lately"/],
  [["--html", "gone/page.html"], /its folder does not exist/],
  [["--html", "."], /cannot write \./],
  [["--html", `${PROJECTS}/api/s2.jsonl`], /would overwrite/],
];

Deno.test("a mistake in the arguments exits 1 with one line", async () => {
  using box = withSessions();
  for (const [args, message] of MISTAKES) {
    const { code, stdout, stderr } = await automode(box, ["report", ...args]);
    assert.deepEqual([code, stdout, stderr.trimEnd().split("\n").length], [1, "", 1]);
    assert.match(stderr, message);
  }
});
