import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { outputOf, ROOT } from "../../scripts/process.ts";
import { writeArchive, writeChecksums } from "../../scripts/release/archive.ts";
import { automode } from "../harness/binary.ts";
import { converse, install } from "../harness/claude.ts";
import { BODY_MARKER, largeSource } from "../harness/samples.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call } from "../harness/scripted_api.ts";

const INSTALL_SH = ["/bin/sh", join(ROOT, "scripts", "install.sh")];
const ARCHIVE = "automode-linux-x64.tar.gz";

/** The tests have no network, so Deno must find its packages in this machine's cache. */
async function denoCache() {
  const { denoDir } = JSON.parse(await outputOf([Deno.execPath(), "info", "--json"]));
  return {
    DENO_DIR: denoDir,
    DENO_NO_UPDATE_CHECK: "1",
    NPM_CONFIG_REGISTRY: process.env.NPM_CONFIG_REGISTRY,
  };
}

/** The project as a fresh clone has it. */
function copyProject(box) {
  const clone = `${box.root}/source`;
  for (
    const name of [
      "deno.json",
      "deno.lock",
      "main.ts",
      "lib",
      "scripts",
      "tests/harness",
      "LICENSE",
      "README.md",
    ]
  ) {
    cpSync(join(ROOT, name), join(clone, name), {
      recursive: true,
      filter: (path) => !path.endsWith("node_modules"),
    });
  }
  return clone;
}

/** Installs `program`, and checks it by doctor and in Claude Code, with no runtime on PATH. */
async function assertWorks(box, program, env = {}) {
  box.write({ "big.ts": largeSource(), [`${box.bin}/sh`]: { symlink: "/bin/sh" } });
  const options = { program: [program], env: { ...env, PATH: box.bin } };
  await install(box, ["--delegation", "on"], options);
  const findings = JSON.parse((await automode(box, ["doctor", "--json"], options)).stdout);
  assert.deepEqual(findings.filter(({ status }) => status !== "ok"), []);

  const read = call("Read", { file_path: "big.ts" });
  const finding = {
    claim: "The first.",
    path: "big.ts",
    startLine: 1,
    endLine: 1,
    quote: "function handler0()",
  };
  const session = await converse(box, {
    env: options.env,
    turns: [
      read,
      call("mcp__automode__extract", { paths: ["big.ts"], question: "Which is first?" }),
      read,
      read,
    ],
    side: JSON.stringify({ findings: [finding], missing: [] }),
  });
  const [stop, extract, text] = session.results.map(({ text }) => text);
  assert.match(stop, /L591-600 .*handler59/);
  assert.match(extract, /1 finding kept/);
  assert.match(text, new RegExp(BODY_MARKER));
  assert.ok(session.sent("3 lookups in a row"));
}

Deno.test("the packaged archive holds the licences, installs, and does the main job", async () => {
  using box = new Sandbox();
  const clone = copyProject(box);
  await outputOf([Deno.execPath(), "task", "package"], { cwd: clone });
  const release = `${clone}/dist/release`;
  const archive = `${release}/${readdirSync(release).find((name) => name.endsWith(".tar.gz"))}`;
  const notices = await outputOf(["tar", "-xzOf", archive, "THIRD_PARTY_LICENSES.txt"]);
  for (
    const name of [
      "Bun",
      "zod",
      "unbash",
      "@anthropic-ai/sdk",
      "tree-sitter-python",
      "END OF TERMS",
      "hereby granted",
    ]
  ) {
    assert.ok(notices.includes(name), name);
  }
  assert.match((await automode(box, [archive], { program: INSTALL_SH })).stdout, /Installed automode \d/);
  await assertWorks(box, `${box.home}/.local/bin/automode`);
});

Deno.test("a git URL is built, installs, and does the main job", async () => {
  using box = new Sandbox({ "../tools/deno": { symlink: Deno.execPath() } });
  const clone = copyProject(box);
  const commit =
    "git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm Copy";
  await outputOf(["sh", "-c", commit], { cwd: clone, clearEnv: true, env: box.env });
  const env = {
    ...await denoCache(),
    AUTOMODE_BIN_DIR: `${box.root}/my bin`,
    PATH: `${box.root}/tools:${box.env.PATH}`,
  };
  const { code, stderr } = await automode(box, [`file://${clone}`], { program: INSTALL_SH, env });
  assert.equal(code, 0, stderr);
  await assertWorks(box, `${box.root}/my bin/automode`);
});

Deno.test("`deno install -g` gives a working automode, which runs under `deno run`", async () => {
  using box = new Sandbox();
  const env = await denoCache();
  const args = ["install", "-g", "-A", "--config", "deno.json", "--name", "automode", "main.ts"];
  const { code, stderr } = await automode(box, args, {
    program: [Deno.execPath()],
    cwd: copyProject(box),
    env,
  });
  assert.equal(code, 0, stderr);
  box.write({ [`${box.bin}/deno`]: { symlink: Deno.execPath() } });
  await assertWorks(box, `${box.home}/.deno/bin/automode`, env);
  assert.match(box.read(`${box.config}/settings.json`), /"run",[^]*main\.ts/);
});

/** A release whose executable is a small script. */
async function tinyRelease(box, script = "echo automode 9.9.9") {
  const archive = box.path(ARCHIVE);
  const data = new TextEncoder().encode(`#!/bin/sh\n${script}\n`);
  await writeArchive(archive, [{ name: "automode", data, executable: true }]);
  writeChecksums(box.project, [archive]);
  return archive;
}

Deno.test("an archive installs from a URL, by a rename that leaves a running copy its file", async () => {
  using box = new Sandbox({ "../home/.local/bin/automode": "old" });
  await tinyRelease(box);
  const serve = ({ url }) => new Response(readFileSync(box.path(`.${new URL(url).pathname}`)));
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, serve);
  const target = `${box.home}/.local/bin/automode`;
  using running = Deno.openSync(target);
  const { stdout } = await automode(box, [`http://127.0.0.1:${server.addr.port}/${ARCHIVE}`], {
    program: INSTALL_SH,
  });
  assert.match(stdout, /Installed automode 9\.9\.9/);
  assert.notEqual(statSync(target).ino, running.statSync().ino);
  assert.deepEqual(readdirSync(`${box.home}/.local/bin`), ["automode"]);
});

const REFUSED = {
  "a damaged archive": [
    (box) => box.write({ [ARCHIVE]: readFileSync(box.path(ARCHIVE)).subarray(0, -9) }),
    /does not match its checksum/,
  ],
  "an archive that is not listed": [
    (box) => box.write({ SHA256SUMS: "00  other.tar.gz\n" }),
    /does not list/,
  ],
  "an archive without checksums": [(box) => Deno.removeSync(box.path("SHA256SUMS")), /must be beside/],
  "a missing archive": [(box) => Deno.removeSync(box.path(ARCHIVE)), /cannot get/],
  "a build for another system": [(box) => tinyRelease(box, "exit 126"), /does not run here/],
};

for (const [title, [spoil, cause]] of Object.entries(REFUSED)) {
  Deno.test(`${title} is refused and installs nothing`, async () => {
    using box = new Sandbox({ "../home/.local/bin/automode": "old" });
    await tinyRelease(box);
    await spoil(box);
    const { code, stderr } = await automode(box, [ARCHIVE], { program: INSTALL_SH });
    assert.equal(code, 1);
    assert.match(stderr, cause);
    assert.deepEqual(readdirSync(`${box.home}/.local/bin`), ["automode"]);
    assert.equal(box.read("../home/.local/bin/automode"), "old");
  });
}
