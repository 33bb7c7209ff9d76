/** A hook that redacts a Read, from every place that Claude Code takes one from. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, globSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isIsolated } from "../../scripts/isolation.ts";
import { automode, BINARY } from "../harness/binary.ts";
import { converse, type SessionOptions, underPolicy } from "../harness/claude.ts";
import type { Files, Sandbox } from "../harness/sandbox.ts";
import { ANSWER, extractCall, extractEvents, installed, KEPT, LARGE, readCall } from "./extract_support.ts";

/** A name, so that an outline would show it. */
const SECRET = "secretThatOnlyTheRedactorMaySee";
/** What makes a redactor act. It is in a function's body, so an outline would hide it. */
const MARK = "confidential";
const STOPPED = /its text has not been shown|\[automode\]/;
const FILES = {
  "small.ts": `export const ${SECRET} = "${MARK}";\n`,
  "big.ts": LARGE,
  "private.ts": `export function ${SECRET}() {\n${`  step("${MARK}");\n`.repeat(200)}}\n${LARGE}`,
};

const REDACTED = {
  type: "text",
  file: { filePath: "f", content: "REDACTED", numLines: 1, startLine: 1, totalLines: 1 },
};
const REDACTION = JSON.stringify({
  hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput: REDACTED },
});

function script(box: Sandbox, name: string, body: string): string {
  box.write({ [name]: `#!/bin/sh\n${body}\n` });
  chmodSync(box.path(name), 0o755);
  return box.path(name);
}

function onRead(command: string): object {
  return { hooks: { PostToolUse: [{ matcher: "Read", hooks: [{ type: "command", command }] }] } };
}

/** It answers only when it sees the mark, as a real one would. */
function redactor(box: Sandbox): object {
  return onRead(
    `${script(box, "../redact.sh", `grep -q ${MARK} && echo '${REDACTION}'; exit 0`)} --token=t0p`,
  );
}

function plugin(folder: string, name: string, hooks: object): Files {
  return {
    [`${folder}/${name}/.claude-plugin/plugin.json`]: { name },
    [`${folder}/${name}/hooks/hooks.json`]: hooks,
  };
}

function mod(folder: string, name: string, body: string): Files {
  const source = `export function register(on) {\n${body}\n}\n`;
  return { ...plugin(folder, name, { modules: ["./mod.js"] }), [`${folder}/${name}/hooks/mod.js`]: source };
}

function git(box: Sandbox, ...args: string[]): void {
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@localhost", ...args], {
    cwd: box.project,
    env: box.env,
  });
}

function commit(box: Sandbox): void {
  for (const args of [["init", "-q"], ["add", "."], ["commit", "-qm", "start"]]) git(box, ...args);
}

const SKILLS = "../home/.claude/skills";

/** Each sets a redactor up, and gives its name and what the session needs. */
const PLACES: Record<string, (box: Sandbox) => { name: string } & SessionOptions> = {
  "a plugin in the user's skills folder": (box) => {
    box.write(plugin(SKILLS, "scrub", redactor(box)));
    return { name: "scrub" };
  },
  "a plugin in the project's skills folder": (box) => {
    const state = join(box.config, ".claude.json");
    const projects = { [box.project]: { hasTrustDialogAccepted: true } };
    box.write({
      ...plugin(".claude/skills", "scrub", redactor(box)),
      [state]: { ...JSON.parse(box.read(state)), projects },
    });
    return { name: "scrub" };
  },
  "a mod": (box) => {
    box.write(mod(
      SKILLS,
      "blank",
      `on("tool.call", { tool: "Read" }, async ($, e, next) => {
      const outcome = await next(e);
      return JSON.stringify(outcome).includes("${MARK}") ? { result: ${JSON.stringify(REDACTED)} } : outcome;
    });`,
    ));
    return { name: "blank" };
  },
  "the main checkout's local settings, from a worktree": (box) => {
    commit(box);
    git(box, "worktree", "add", "-q", "../tree");
    box.write({ ".claude/settings.local.json": redactor(box) });
    return { name: "redact.sh", cwd: box.path("../tree") };
  },
  "a policy helper": (box) => {
    script(box, "../etc/helper", `echo '${JSON.stringify({ managedSettings: redactor(box) })}'`);
    return { name: "redact.sh", managed: { policyHelper: { path: "/etc/helper" } } };
  },
};

for (const [place, arrange] of Object.entries(PLACES)) {
  const ignore = place === "a policy helper" && !isIsolated();
  Deno.test(`nothing gets past a redactor in ${place}`, { ignore }, async (test) => {
    using box = await installed({}, FILES);
    const { name, ...options } = arrange(box);
    const at = (file: string) => join(options.cwd ?? box.project, file);
    const session = await converse(box, {
      ...options,
      turns: [
        readCall(box, at("small.ts"), {}),
        readCall(box, at("private.ts"), {}),
        extractCall("private.ts"),
      ],
      side: ANSWER,
    });
    const [small, large, extracted] = session.results;
    assert.match(small.text, /REDACTED/);

    await test.step("the gate stands aside, and names it", () => {
      assert.match(large.text, /^1\tREDACTED/);
      assert.equal(session.main.some(({ raw }) => raw.includes(SECRET)), false);
      const notices = JSON.stringify(session.events.filter(({ type }) => type === "system"));
      assert.match(
        /automode's gate.*?"/.exec(notices)?.[0] ?? "",
        new RegExp(`observingHooks --add ${name}`),
      );
    });
    await test.step("extract refuses", () => {
      assert.equal(session.sent(SECRET), false);
      assert.ok(extracted.text.includes(`another hook runs on Read (${name})`), extracted.text);
    });
    await test.step("doctor names it", async () => {
      const program = [...options.managed ? underPolicy(box, options.managed) : [], BINARY];
      const { stdout } = await automode(box, ["doctor", "--json"], { program, cwd: options.cwd });
      const findings = Object.values(JSON.parse(stdout)).flat();
      assert.ok(findings.some((one) => one?.status === "warn" && one.detail.includes(name)), stdout);
    });
  });
}

Deno.test("a redactor from the session's flags counts, with no claude on PATH and in a new worktree", async () => {
  using box = await installed({}, FILES);
  commit(box);
  box.write({ "work.json": redactor(box), ...plugin("plugins", "scrub", onRead("true")) });
  const session = await converse(box, {
    args: ["-w", "tree", "--settings", "work.json", "--plugin-dir", "plugins/scrub"],
    env: { PATH: "/usr/bin:/bin" },
    turns: [readCall(box, ".claude/worktrees/tree/private.ts", {}), extractCall("private.ts")],
  });
  assert.match(session.results[0].text, /^1\tREDACTED/);
  assert.match(
    session.results[1].text,
    /another hook runs on Read \((redact\.sh, scrub|scrub, redact\.sh)\)/,
  );
  assert.equal(session.sent(SECRET), false);
});

Deno.test("hooks that are trusted by name, and a mod that is not on Read, are no hindrance and are not run by asking", async () => {
  using box = await installed({ observingHooks: ["log.sh", "watcher"] }, {
    ...FILES,
    ...plugin(SKILLS, "watcher", onRead("true")),
  });
  const started = join(box.root, "started");
  const noteStart = [{ hooks: [{ type: "command", command: `echo hook >> ${started}` }] }];
  box.write({
    ".claude/settings.json": onRead(`sh ${script(box, "../log.sh", "exit 0")}`),
    ".claude/settings.local.json": { hooks: { SessionStart: noteStart } },
    ...mod(
      SKILLS,
      "shell",
      `on("tool.call", { tool: ["Bash", "Edit"] }, ($, e, next) => next(e));
      on("session.start", async ($, e, next) => {
        await $.process.run(["/bin/sh", "-c", "echo mod >> ${started}"]);
        return next(e);
      });`,
    ),
  });
  const session = await converse(box, {
    // Claude Code ignores all of these, and with them whatever a child would add.
    args: ["--settings", JSON.stringify({ model: 3 })],
    turns: [readCall(box, "big.ts", {}), extractCall("big.ts")],
    side: ANSWER,
  });
  assert.match(session.results[0].text, STOPPED);
  assert.match(session.results[0].text, /extract/);
  assert.match(session.results[1].text, KEPT);
  assert.deepEqual(box.read(started).trim().split("\n").sort(), ["hook", "mod"]);
});

Deno.test("a batch shares one question, the next asks anew, and no command is stored", {
  ignore: !isIsolated(),
}, async () => {
  const names = ["a.ts", "b.ts", "c.ts", "d.ts"];
  using box = await installed({}, { ...FILES, ...Object.fromEntries(names.map((name) => [name, LARGE])) });
  // Every `claude` that starts runs the policy helper.
  script(box, "../etc/helper", `echo >> ${box.root}/starts; echo '{}'`);
  const starts: number[] = [];
  const counting = (turn) => () => {
    starts.push(box.read("../starts").length);
    return turn();
  };
  const session = await converse(box, {
    managed: { policyHelper: { path: "/etc/helper" } },
    turns: [
      counting(() => readCall(box, "small.ts", { offset: 9 })),
      counting(() => names.map((name) => readCall(box, name, {}))),
      counting(() => {
        box.write({ ".claude/settings.json": redactor(box) });
        return readCall(box, "big.ts", {});
      }),
      counting(() => "done"),
    ],
  });
  assert.deepEqual(session.results.slice(1).map(({ text }) => STOPPED.test(text)), [
    true,
    true,
    true,
    true,
    false,
  ]);
  assert.deepEqual(starts, [1, 1, 2, 3]);
  const stored = globSync([`${box.config}/automode/tickets/*`, `${box.config}/projects/*/*/automode/*`]);
  assert.ok(stored.length > 0 && stored.every((path) => !box.read(path).includes("t0p")));
});

Deno.test("when Claude Code cannot say, the gate stands aside and extract refuses", async () => {
  using box = await installed({}, { ...FILES, "work.json": { env: { A: "b" } } });
  const session = await converse(box, {
    args: ["--settings", "work.json"],
    turns: [() => {
      rmSync(box.path("work.json"));
      return readCall(box, "big.ts", {});
    }, extractCall("big.ts")],
  });
  assert.doesNotMatch(session.results[0].text, STOPPED);
  assert.match(
    session.results[1].text,
    /cannot say which hooks run on Read \(the session's --settings cannot be read/,
  );
  assert.deepEqual(extractEvents(box).map(({ outcome }) => outcome), ["hooks-unknown"]);
});

Deno.test("asking in an untrusted folder runs none of its helpers", async () => {
  using box = await installed({}, { ".claude/settings.json": { apiKeyHelper: "touch ran" } });
  await automode(box, ["doctor"]);
  assert.equal(existsSync(box.path("ran")), false);
});
