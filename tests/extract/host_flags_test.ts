import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { processByPs } from "../../lib/claude/child/process_table.ts";
import { readLimitsOf } from "../../lib/claude/child/reads.ts";
import {
  inheritedFlags,
  settingsFlag,
  unrepeatableFlag,
  unsharedFlag,
  withWholeValues,
} from "../../lib/claude/child/host_flags.ts";

const exact = (...args: string[]) => ({ args, isExact: true });
const PATHS = ["/", "a", "a b", "App Support/p"];
const split = (line: string) =>
  withWholeValues({ args: line.split(" "), isExact: false }, (path) => PATHS.includes(path));

Deno.test("any flag that is not known to be harmless keeps the child from being asked", () => {
  const cases: [string[], string?][] = [
    [[]],
    [["-c", "--model=opus", "--permission-mode", "plan", "fix the --tools flag", "- a list"]],
    [["--disallowed-tools", "Read"], "--disallowed-tools"],
    [["--settings={}"], "--settings"],
    [["--setting-sources", "user"], "--setting-sources"],
    [["--agent", "a"], "--agent"],
    [["--plugin-dir", "a"], "--plugin-dir"],
    [["--restricted"], "--restricted"],
    [["--a-flag-of-next-year"], "--a-flag-of-next-year"],
    [["--permission-mode", "paranoid"], "--permission-mode"],
    [["--name", "--", "--tools", "Bash"], "--tools"],
  ];
  for (const [args, flag] of cases) assert.equal(unsharedFlag(exact(...args)), flag, args.join(" "));
});

Deno.test("a flag whose settings or plugins a child cannot be given is named", () => {
  assert.equal(unrepeatableFlag(exact("--settings", "{}", "--plugin-dir", "a")), undefined);
  assert.equal(unrepeatableFlag(split("--setting-sources=user,project,local -c")), undefined);
  assert.equal(unrepeatableFlag(split("explain --setting-sources user")), "--setting-sources");
  assert.equal(unrepeatableFlag(exact("--plugin-url=x")), "--plugin-url");
  assert.equal(unrepeatableFlag(split("--settings gone.json")), "--settings");
  assert.equal(unrepeatableFlag(split("--settings a explain --settings {}")), "--settings");
});

Deno.test("a child inherits folders and plugins, and never more settings than the session has", () => {
  const args = ["hi", "--add-dir", "a b", "c", "-c", "--add-dir=d", "e", "--", "--add-dir", "/"];
  const inherited = (flags) => inheritedFlags(flags, (path) => `/p/${path}`);
  assert.deepEqual(inherited(exact(...args)), ["--add-dir=/p/a b", "--add-dir=/p/c", "--add-dir=/p/d"]);
  assert.deepEqual(inherited(exact("--setting-sources", "")), ["--setting-sources="]);
  assert.deepEqual(inherited(exact("--restricted", "--plugin-dir", "a")), [
    "--restricted",
    "--plugin-dir=/p/a",
  ]);
});

Deno.test("values that a system shows cut at their spaces are put together again", () => {
  const json = '{"hooks": {"a":  "run --x"}}';
  const lines = [
    `--plugin-dir App Support/p --settings ${json} --add-dir a b a fix it`,
    `--plugin-dir=App Support/p --settings=${json} --add-dir a b --add-dir=a`,
    `"--plugin-dir=App Support/p" "--settings" "${json.replaceAll('"', '\\"')}" --add-dir "a b" a`,
  ];
  for (const flags of lines.map(split)) {
    assert.equal(unrepeatableFlag(flags), undefined);
    assert.equal(settingsFlag(flags), json);
    assert.deepEqual(inheritedFlags(flags, String), [
      "--add-dir=a b",
      "--add-dir=a",
      "--plugin-dir=App Support/p",
    ]);
  }
  assert.equal(unsharedFlag(split("explain --add-dir /")), "--add-dir");
});

Deno.test(
  "ps, as used on macOS, shows a flag behind a long argument",
  { ignore: !existsSync("/bin/ps") },
  async () => {
    const host = spawn(Deno.execPath(), ["repl", "--", "a\nb ".repeat(2000), "", "--tools", "Bash"]);
    await once(host, "spawn");
    const flags = processByPs(host.pid!);
    host.kill("SIGKILL");
    await once(host, "close");
    assert.equal(unsharedFlag(flags!), "--tools");
    assert.equal(processByPs(host.pid!), undefined);
  },
);

Deno.test("a rule that read_file would not heed counts as one on every Read", () => {
  const cases = {
    "Read": "whole-tool",
    "Read()": "whole-tool",
    "Read(*)": "whole-tool",
    "*": "whole-tool",
    "Re*(./a)": "whole-tool",
    "Read(offset:*)": "whole-tool",
    "Read(./a(b)/**)": "paths",
    "Read(*.pem)": "paths",
    "Read(C:/a)": "paths",
    "ReadMcpResource": "none",
    "mcp__*": "none",
    "Bash(cat *)": "none",
  };
  for (const [rule, limits] of Object.entries(cases)) {
    assert.equal(readLimitsOf([{ rule, behavior: "ask", source: "userSettings" }]), limits, rule);
    assert.equal(readLimitsOf([{ rule, behavior: "allow", source: "userSettings" }]), "none");
  }
});
