import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../../scripts/process.ts";
import { automode, BINARY, spawnAutomode } from "../harness/binary.ts";
import { converse } from "../harness/claude.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call } from "../harness/scripted_api.ts";
import { SAMPLES } from "../outline/samples.ts";

const PYTHON = "def run(a):\n    pass\n";
const PYTHON_OUTLINE = "a.py: python, 2 lines, 21 bytes\nL1-2 run(a)\n";

Deno.test("the binary holds every grammar, and outlines several files in one call", async () => {
  using box = new Sandbox(Object.fromEntries(SAMPLES.map(({ name, text }) => [name, text])));
  const result = await automode(box, ["outline", ...SAMPLES.map(({ name }) => name)], { env: { PATH: "" } });
  assert.deepEqual(result, {
    code: 0,
    stdout: SAMPLES.map(({ expected }) => expected).join("\n"),
    stderr: "",
  });
});

Deno.test("the source outlines under deno run", async () => {
  using box = new Sandbox({ "a.py": PYTHON });
  const program = [Deno.execPath(), "run", "-A", "--cached-only", join(ROOT, "main.ts")];
  const env = { DENO_DIR: process.env.DENO_DIR, HOME: process.env.HOME, DENO_NO_UPDATE_CHECK: "1" };
  assert.equal((await automode(box, ["outline", "a.py"], { program, env })).stdout, PYTHON_OUTLINE);
});

Deno.test("--json prints one object a line, and --language names the format of standard input", async () => {
  using box = new Sandbox({ empty: "" });
  const { stdout } = await automode(box, ["outline", "--json", "--language", "py", "-", "empty"], {
    stdin: PYTHON,
  });
  const run = { name: "run", kind: "function", startLine: 1, endLine: 2, depth: 0, detail: "(a)" };
  assert.deepEqual(stdout.trimEnd().split("\n").map((line) => JSON.parse(line)), [
    { path: "-", language: "python", bytes: 21, lines: 2, entries: [run] },
    { path: "empty", language: "python", bytes: 0, lines: 0, entries: [] },
  ]);
});

Deno.test("--budget and --full set how much is printed", async () => {
  using box = new Sandbox({
    "a.md": Array.from({ length: 900 }, (_, index) => `# Part ${index}\n`).join(""),
  });
  const print = async (...args) => (await automode(box, ["outline", "a.md", ...args])).stdout;
  assert.ok(Buffer.byteLength(await print()) <= 1603);
  assert.ok(Buffer.byteLength(await print("--budget", "300")) <= 300);
  assert.equal((await print("--full")).trimEnd().split("\n").length, 901);
});

Deno.test("FILE:START-END spends the budget on that range, unless a file has that name", async () => {
  using box = new Sandbox({
    "a.md": Array.from({ length: 900 }, (_, index) => `# Part ${index + 1}\n`).join(""),
    ...process.platform === "win32" ? {} : { "a.md:1-2": "REAL FILE\n" },
  });
  const { stdout } = await automode(box, ["outline", "a.md:450-451", "a.md:900-999"]);
  assert.deepEqual(stdout.trimEnd().split("\n"), [
    "a.md:450-451: markdown, 900 lines, 9.8 KB",
    "L450 Part 450",
    "L451 Part 451",
    "",
    "a.md:900-900: markdown, 900 lines, 9.8 KB",
    "L900 Part 900",
  ]);
  if (process.platform !== "win32") {
    assert.match((await automode(box, ["outline", "a.md:1-2"])).stdout, /REAL FILE/);
  }
});

Deno.test("what cannot be outlined gets one line each and exit 1, and the rest is still outlined", async () => {
  using box = new Sandbox({ "a.py": PYTHON, "a.bin": new Uint8Array(9), "folder/a": "" });
  spawnSync("mkfifo", [box.path("fifo")]);
  const { code, stdout, stderr } = await automode(box, [
    "outline",
    "a.bin",
    "folder",
    "a.py",
    "fifo",
    "missing",
  ]);
  assert.deepEqual([code, stdout], [1, PYTHON_OUTLINE]);
  assert.deepEqual(stderr.trimEnd().split("\n"), [
    "automode: a.bin is a binary file. Name a text file.",
    "automode: folder is a folder. Name the files in it.",
    "automode: fifo is not a regular file. Pipe its text to `automode outline -`.",
    "automode: missing does not exist. Check the path.",
  ]);
});

Deno.test("a wrong option gets one line and exit 1", async () => {
  using box = new Sandbox({ "a.py": PYTHON });
  const cases = [
    [[], /no file to outline/],
    [["a.py", "--budget", "1e3"], /whole number of bytes/],
    [["a.py", "--budget", "199"], /200 or more/],
    [["a.py", "--budget", "900", "--full"], /Give one of them/],
    [["a.py:2-1"], /names no lines/],
    [["a.py:0-1"], /names no lines/],
    [["a.py:3-4"], /has only 2 lines/],
    [["b.py:1-2"], /b\.py does not exist/],
    [["a.py", "--language", "cobol"], /Use one of: bash, c,/],
  ];
  for (const [args, message] of cases) {
    const { code, stdout, stderr } = await automode(box, ["outline", ...args]);
    assert.deepEqual([code, stdout, stderr.split("\n").length], [1, "", 2]);
    assert.match(stderr, message);
  }
});

Deno.test("a closed pipe ends it quietly", async () => {
  using box = new Sandbox({ "a.md": "# A heading\n".repeat(30_000) });
  const child = spawnAutomode(box, ["outline", "--full", "a.md"]);
  await Promise.all([child.stdin.close(), child.stdout.cancel()]);
  assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], ["", 0]);
});

const hasScript = process.platform === "linux" && spawnSync("script", ["--version"]).status === 0;

Deno.test("a terminal gets colour, unless NO_COLOR is set", { ignore: !hasScript }, async () => {
  using box = new Sandbox({ "a.py": PYTHON });
  const onTerminal = async (NO_COLOR) => {
    const options = { program: ["script"], env: { BINARY, NO_COLOR, TERM: "xterm" } };
    return (await automode(box, ["-qc", '"$BINARY" outline a.py', "/dev/null"], options)).stdout;
  };
  assert.ok((await onTerminal(undefined)).includes("\x1b[36mL1-2\x1b[0m"));
  assert.equal((await onTerminal("1")).replaceAll("\r", ""), PYTHON_OUTLINE);
});

Deno.test("Claude Code's Read of an entry's range is that definition, whole, whatever ends the lines above", async () => {
  const definition = ["@logged", "export class Cart {", "  add() {}", "}"];
  const preambles = [
    "// a\n",
    "\ufeff// a\r\n// b\r\n",
    "// a\r// b\r\n",
    "// a\u2028// b\u2029\n",
    "/* \f\v\u0085 */\n\n",
  ];
  const names = preambles.map((_, index) => `${index}.ts`);
  using box = new Sandbox(
    Object.fromEntries(
      names.map((name, index) => [name, `${preambles[index]}${definition.join("\n")}\nlet after;\n`]),
    ),
  );
  const { stdout } = await automode(box, ["outline", "--json", ...names]);
  const reads = stdout.trimEnd().split("\n").map((line) => {
    const { path, entries } = JSON.parse(line);
    const { startLine, endLine } = entries.find(({ name }) => name === "Cart");
    return call("Read", { file_path: box.path(path), offset: startLine, limit: endLine - startLine + 1 });
  });
  const { results } = await converse(box, { turns: [reads] });
  const shown = results.map(({ text }) => [...text.matchAll(/^ *\d+\t(.*)/gm)].map(([, line]) => line));
  assert.deepEqual(shown, names.map(() => definition));
});
