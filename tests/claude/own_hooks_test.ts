import assert from "node:assert/strict";
import { ownHookName, sharedCommandLine } from "../../lib/claude/hooks/own_hooks.ts";

const CASES = [
  [{ command: "/opt/my tools/automode", args: ["gate"] }, "gate"],
  [{ command: "C:\\Tools\\AutoMode.exe", args: ["guard"] }, "guard"],
  [{ command: "/usr/bin/deno", args: ["run", "-A", "/src/automode/main.ts", "gate"] }, "gate"],
  [{ command: "/usr/bin/automode", args: ["hook"] }, "hook"],
  [{ command: "automode guard" }, "guard"],
  [{ command: "'/opt/my tools/automode' gate" }, "gate"],
  [{ command: '"$HOME"/my\\ tools/automode gate' }, "gate"],
  [{ command: '"C:\\Tools\\automode.exe" gate' }, "gate"],
  [{ command: sharedCommandLine("hook", "SessionStart") }, "hook"],
  [{ command: sharedCommandLine("gate", "PreToolUse") }, "gate"],
  [{ command: `${sharedCommandLine("gate", "PreToolUse")}; redact` }, undefined],
  [{ command: sharedCommandLine("hook", "SessionStart").replace("This", "'$(redact)'") }, undefined],
  [{ command: "automode gate; redact" }, undefined],
  [{ command: "automode gate\nredact" }, undefined],
  [{ command: 'automode gate "$(redact)"' }, undefined],
  [{ command: "redact automode gate" }, undefined],
  [{ command: "/opt/automode/redact", args: ["gate"] }, undefined],
  [{ command: "/opt/automode-redact.sh", args: ["gate"] }, undefined],
  [{ command: "/usr/bin/deno", args: ["run", "/src/other/main.ts", "gate"] }, undefined],
  [{ command: `${"a".repeat(50_000)}'` }, undefined],
];

Deno.test("automode's hooks are known in exec form and shell form, and nothing around them is", () => {
  for (const [hook, name] of CASES) assert.equal(ownHookName(hook), name, hook.command.slice(0, 60));
});
