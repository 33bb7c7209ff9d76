import assert from "node:assert/strict";
import { outlineOf, rangesOf } from "./samples.ts";

const ROWS = "Ann,1.5,2026-01-01\nBob,2.5,2026-01-02\nCy,3.5,2026-01-03\n";
const TABLE = `who,size,day\n${ROWS}`;

Deno.test("a table's columns and rows are found however it was saved", async () => {
  const cases = {
    "semicolons and decimal commas": TABLE.replaceAll(",", ";").replaceAll(".", ","),
    "tabs": TABLE.replaceAll(",", "\t"),
    "quotes around everything": TABLE.replace(/[^,\n]+/g, '"$&"'),
    "spaces after the commas": TABLE.replaceAll(",", ", "),
    "empty rows": `\n,,\n${TABLE.replaceAll("\n", "\n,,\n\n")}`,
    "a title above the header": `Sizes, by day\n\n${TABLE}`,
    "a padded title": `Sizes,,\nExported today,,\n,,\n${TABLE}`,
    "a declared separator": `sep=;\n${TABLE.replaceAll(",", ";")}`,
    "carriage returns alone": TABLE.replaceAll("\n", "\r"),
    "empty columns at the end": TABLE.replaceAll("\n", ",,\n"),
  };
  for (const [how, text] of Object.entries(cases)) {
    const { entries } = await outlineOf("a.csv", text);
    assert.deepEqual(entries.map(({ name }) => name), ["who", "size", "day", "3 rows"], how);
  }
});

Deno.test("the first row of a table with no header is not shown", async () => {
  for (const text of [ROWS, "Ann,swordfish,red\nBob,letmein,blue\nCy,qwerty,green\n"]) {
    const { entries } = await outlineOf("a.csv", text);
    assert.deepEqual(entries.map(({ name }) => name), ["column 1", "column 2", "column 3", "3 rows"]);
  }
});

Deno.test("a log shows its span, and a burst of errors among scattered ones", async () => {
  const line = (_, index) => {
    const level = index % 100 === 0 || (index > 3020 && index < 3060 && index % 2) ? "ERROR" : "INFO";
    return `${new Date(index * 1000).toISOString()} ${level} a message\n`;
  };
  const { entries, notes } = await outlineOf("a.log", Array.from({ length: 5000 }, line).join(""));
  assert.match(notes[0], /^1970-01-01T00:00:00 to 1970-01-01T01:23:19\. 70 lines with errors/);
  assert.deepEqual(entries.filter(({ kind }) => kind === "errors").map(({ endLine }) => endLine), [3060]);
});

Deno.test("JSON is read the same wherever a chunk of it ends", async () => {
  const tail = '"k\\"é": [true, "a\\\\"], /* c */ "last": {"x": 1}}';
  for (let cut = 0; cut <= tail.length; cut++) {
    const text = `{"pad": "${"x".repeat(256 * 1024 - 12 - cut)}",\n${tail}`;
    assert.deepEqual(await rangesOf("a.json", text), ["pad 1-1", 'k"é 2-2', "last 2-2", " x 2-2"], `${cut}`);
  }
});

Deno.test("broken JSON loses only the key that is broken", async () => {
  const found = await rangesOf(
    "a.json",
    '{\n"a": 1\n"b: "https://hunter2",\n"c": "open,\n"d": [1, 2],\n"e": {',
  );
  assert.deepEqual(found, ["a 2-2", "c 4-4", "d 5-5", "e 6-6"]);
});

Deno.test("only a line feed starts a new line", async () => {
  assert.deepEqual(await rangesOf("a.md", "# a\n\u2028\f\v\u0085\n# b\rtext\r# c\n# d\n"), [
    "a 1-2",
    "b 3-3",
    "c 3-3",
    "d 4-4",
  ]);
  assert.deepEqual(await rangesOf("a.js", "// \u2028\nfunction a() {}\rfunction b() {}\n"), [
    "a 2-2",
    "b 2-2",
  ]);
});

Deno.test("escape sequences and direction overrides in a name are dropped", async () => {
  assert.deepEqual(await rangesOf("a.md", "# \x1b[31mred\x1b[0m \u202eend\x07\n"), ["red end 1-1"]);
});

Deno.test("text with nothing to name is mapped in parts", async () => {
  assert.deepEqual(await rangesOf("words", "swordfish\n".repeat(250)), [
    "part 1 1-100",
    "part 2 101-200",
    "part 3 201-250",
  ]);
});

Deno.test("a minified file gets columns and the advice to search it", async () => {
  const filler = "x".repeat(6000);
  const cases = [["a.js", `f("${filler}");function b(){}`, 6007], [
    "a.json",
    `{"a":"${filler}","b":1}`,
    6009,
  ]];
  for (const [name, text, column] of cases) {
    const { entries, notes } = await outlineOf(name, text);
    assert.deepEqual([entries.at(-1).name, entries.at(-1).column], ["b", column]);
    assert.match(notes[0], /search it/);
  }
});
