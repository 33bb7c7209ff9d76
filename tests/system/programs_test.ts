import assert from "node:assert/strict";
import { programCandidates } from "../../lib/system/programs.ts";

Deno.test("a program is never looked for in a relative folder", () => {
  assert.deepEqual(programCandidates("claude", "/a::.:bin:/b", "linux"), ["/a/claude", "/b/claude"]);
});

Deno.test("on Windows a program is an .exe, in folders that may be quoted", () => {
  assert.deepEqual(programCandidates("claude", 'C:\\bin;.;"D:\\my tools"', "win32"), [
    "C:\\bin\\claude.exe",
    "D:\\my tools\\claude.exe",
  ]);
  assert.deepEqual(programCandidates("C:\\bin\\automode.EXE", "D:\\", "win32"), ["C:\\bin\\automode.EXE"]);
});
