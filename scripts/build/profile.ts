/** Records which functions the hooks run, so that the compiler can put their bytecode together. */

import { join } from "node:path";
import { HookDriver, toolCall } from "../../tests/harness/hooks.ts";
import { Sandbox } from "../../tests/harness/sandbox.ts";

/** Returns the order files, the commonest call first. */
export async function profileHooks(program: string, folder: string): Promise<string[]> {
  using box = new Sandbox({ "small.txt": "text" });
  box.configure({ delegation: "on", guardEvery: 1 });
  await new HookDriver(box, "profile", { program: [program] }).send("gate", "SessionStart");
  const read = toolCall("Read", { file_path: box.path("small.txt") });
  const batchWith = (command: string): object => ({ tool_calls: [read, toolCall("Bash", { command })] });
  const batch = batchWith("cd src && grep -rn 'a b' . 2>/dev/null | sort -u | sed -n 1,5p");
  const calls = [
    ["guard", "PostToolBatch", batch],
    ["gate", "PostToolBatch", batch],
    ["gate", "PreToolUse", read],
    ["gate", "PostToolUse", read],
    ["guard", "PostToolBatch", batchWith(`cd "$HOME" && grep -rn 'a b' $(ls) 2>/dev/null | head`)],
  ] as const;
  const files: string[] = [];
  for (const [hook, event, fields] of calls) {
    const env = { BUN_BYTECODE_ORDER_OUT: join(folder, `${files.length}.order`) };
    await new HookDriver(box, "profile", { program: [program], env }).send(hook, event, fields);
    files.push(env.BUN_BYTECODE_ORDER_OUT);
  }
  return files;
}
