/** What `deno task systems` takes a build through. Its arguments are that build, and the system's Claude Code. */

import assert from "node:assert/strict";
import { copyFileSync, existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { TranscriptWriter } from "../../scripts/bench/transcript_writer.ts";
import { automode, spawnAutomode } from "../harness/binary.ts";
import { converse } from "../harness/claude.ts";
import { faultsOf, HookDriver, jsonLines, toolCall } from "../harness/hooks.ts";
import { BODY_MARKER, largeDocument, largeSource } from "../harness/samples.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call } from "../harness/scripted_api.ts";
import { noticesIn } from "../harness/wirings.ts";

const [BUILD, CLAUDE] = Deno.args;
const SETTINGS = "../home/.claude/settings.json";
const OWN_SETTINGS = '{\r\n\t"cleanupPeriodDays": 90\r\n}\r\n';
/** Wine has no PowerShell, through which a hook sees Claude Code's flags. */
const IS_WINE = "WINECONFIGDIR" in process.env;
/** Under QEMU, more would wait for the lock past its two seconds. */
const PARALLEL_CALLS = "QEMU_LD_PREFIX" in process.env ? 4 : 8;

/** A sandbox with both programs on its PATH, automode in a folder whose name needs quoting. */
class Machine extends Sandbox {
  program = [join(this.root, "my tools é", basename(BUILD))];

  constructor() {
    super({ "../my tools é/.keep": "", [SETTINGS]: OWN_SETTINGS });
    copyFileSync(BUILD, this.program[0]);
    copyFileSync(CLAUDE, join(this.bin, basename(CLAUDE)));
    if (process.platform !== "win32") return;
    const { SystemRoot } = process.env;
    const { TMPDIR } = this.env;
    const system = join(SystemRoot, "System32");
    const PATH = [this.bin, system, join(system, "WindowsPowerShell", "v1.0")].join(delimiter);
    Object.assign(this.env, { PATH, SystemRoot, USERPROFILE: this.home, TEMP: TMPDIR, TMP: TMPDIR });
    delete this.env.HOME;
    delete this.env.SHELL;
  }

  async run(...args) {
    const { code, stdout, stderr } = await automode(this, args, { program: this.program });
    assert.equal(code, 0, `automode ${args.join(" ")}\n${stdout}${stderr}`);
    return stdout;
  }

  async json(...args) {
    return JSON.parse(await this.run(...args, "--json"));
  }
}

Deno.test("outline", async () => {
  using machine = new Machine();
  machine.write({
    "src/big.ts": largeSource(),
    "a b.py": Buffer.from("\ufeffdef café():\r\n    return 1\r\n", "utf16le"),
  });
  assert.match(await machine.run("outline", join("src", "big.ts")), /L591-600 .*handler59/);
  assert.match(await machine.run("outline", "a b.py"), /L1-2 café/);
});

Deno.test("the guard loses none of many parallel calls", async () => {
  using machine = new Machine();
  machine.configure({ guardEvery: PARALLEL_CALLS });
  const hooks = new HookDriver(machine);
  const children = Array.from(
    { length: PARALLEL_CALLS },
    () => spawnAutomode(machine, ["guard"], { program: machine.program }),
  );
  // All are fed before any is read: on Windows each pending read takes one of Deno's few threads.
  for (const { stdin } of children) {
    const event = hooks.event("PostToolBatch", { tool_calls: [toolCall("Grep", { pattern: "handler" })] });
    await new Blob([event]).stream().pipeTo(stdin);
  }
  const answers = await Promise.all(children.map((child) => child.output()));
  const notes = answers.map(({ stdout }) => new TextDecoder().decode(stdout)).filter(Boolean);
  assert.deepEqual(faultsOf(machine), []);
  assert.equal(notes.length, 1);
  assert.match(notes[0], new RegExp(`${PARALLEL_CALLS} lookups in a row`));
});

Deno.test("the report of a history that is large enough for a second thread", async () => {
  using machine = new Machine();
  for (const sessionId of ["a", "b", "c", "d"]) {
    const writer = new TranscriptWriter({ sessionId, start: Date.now() - 86_400_000 });
    for (let turn = 0; turn < 60; turn++) writer.prompt("word ".repeat(20_000)).reply();
    machine.write({ [`history/${sessionId}.jsonl`]: writer.text });
  }
  const { sessions, requests } = await machine.json("report", "history");
  assert.deepEqual({ sessions, requests }, { sessions: 4, requests: 240 });
});

for (const wiring of ["hooks", "mod"]) {
  Deno.test(`from install to uninstall, in Claude Code [${wiring}]`, async ({ step }) => {
    using machine = new Machine();
    // Under QEMU, parsing code would take most of the five seconds that the mod waits.
    machine.write({ "notes/big.md": largeDocument(), a: "a", b: "b" });
    const read = (name) => call("Read", { file_path: machine.path(name) });

    await step("install", async () => {
      await machine.run("install", "--wiring", wiring, "--delegation", "on");
      assert.match(machine.read(SETTINGS), /mcp__automode__extract/);
      if (IS_WINE && wiring === "hooks") await machine.run("config", "otherHooksOnlyObserve", "true");
    });

    await step("a stop, a second read and the guard's note", async () => {
      const session = await converse(machine, {
        turns: [read("notes/big.md"), read("notes/big.md"), [read("a"), read("b")]],
      });
      const [stop, text] = session.results.map(({ text }) => text);
      assert.match(stop, /has not been shown[^]*Section 39/, noticesIn(session).join("\n"));
      assert.ok(!stop.includes(BODY_MARKER) && text.includes(BODY_MARKER));
      assert.ok(session.sent("3 lookups in a row"));
      assert.ok(jsonLines(await machine.run("log", "--json", "--session", session.id)).length > 0);
    });

    await step("report", async () => {
      const { sessions, requests, measured } = await machine.json("report", ".");
      assert.deepEqual({ sessions, requests }, { sessions: 1, requests: 4 });
      assert.notEqual(measured, null);
      await machine.run("report", "--html", "report.html");
      assert.match(machine.read("report.html"), /<html/);
    });

    await step("tune", async () => {
      assert.ok((await machine.json("tune")).costUsd > 0);
      const before = machine.read(SETTINGS);
      await machine.run("tune", "--apply", "cache-ttl=1h");
      assert.notEqual(machine.read(SETTINGS), before);
      await machine.run("tune", "--undo");
      assert.equal(machine.read(SETTINGS), before);
    });

    await step("doctor", async () => {
      assert.deepEqual((await machine.json("doctor")).filter(({ status }) => status !== "ok"), []);
    });

    await step("uninstall", async () => {
      await machine.run("uninstall");
      assert.equal(machine.read(SETTINGS), OWN_SETTINGS);
      for (const name of ["agents", "skills"]) assert.ok(!existsSync(join(machine.config, name)), name);
    });
  });
}
