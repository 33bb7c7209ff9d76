import assert from "node:assert/strict";
import { hookNames } from "../../lib/claude/hooks/hook_names.ts";

const shell = (command: string) => ({ type: "command", command, text: command });

Deno.test("a hook is named by the programs that it runs, and by none of their arguments", () => {
  const cases: [object, string][] = [
    [shell("/opt/hooks/audit.sh --token=abc"), "audit.sh"],
    [shell('"$CLAUDE_PROJECT_DIR"/.claude/hooks/log.py'), "log.py"],
    [shell("KEY=abc uv run --quiet 'my hooks/log it.py' || true"), "log_it.py"],
    [shell("jq -r .tool_input.file_path >> ~/reads.log 2>&1"), "jq"],
    [shell("cd /x && ./log.sh | ./redact.sh"), "log.sh+redact.sh"],
    [shell('bash -lc "node /x/watch.mjs; exit 0"'), "watch.mjs"],
    [shell("python3 -c 'print(\"abc\")'"), "python3"],
    [shell("exit 2"), "command"],
    [shell("/x/a\u202e\u001b[31m,b"), "a_31m_b"],
    [{ ...shell("C:\\Program Files\\node.exe"), args: ["C:\\hooks\\watch.js", "abc"] }, "watch.js"],
    [{ type: "http", text: "https://me:abc@audit.example/hook?key=abc" }, "audit.example"],
    [{ type: "prompt", text: "Is this read safe?" }, "prompt"],
    [{ ...shell("${CLAUDE_PLUGIN_ROOT}/run.sh"), plugin: "audit@market" }, "audit"],
  ];
  for (const [hook, name] of cases) assert.equal(hookNames(hook)[0], name);
});

Deno.test("a hook answers to its other spellings, but a pipeline not to one of its parts", () => {
  const names = hookNames({ ...shell("sh /x/log.sh -v"), plugin: "audit@market" });
  assert.deepEqual(names, ["audit", "audit@market", "log.sh", "/x/log.sh", "log", "sh /x/log.sh -v"]);
  assert.equal(hookNames(shell("log.sh | redact.sh")).includes("log.sh"), false);
});
