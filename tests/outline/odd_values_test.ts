import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { renderOutline } from "../../lib/outline/render.ts";
import { outlineOf } from "./samples.ts";

const LONG = "x".repeat(20_000);

/** A file's name and text, the names at the top of its outline, and the line of its damage if it has any. */
const CASES = [
  ["a.ini", "[s]\na=dir\\\nb=1\n[t]\n", ["s", "t"]],
  ["a.env", "A=C:\\dir\\\nB='tis\nC='x'\nD=\"open\nE=\"x\"\n", ["A", "B", "C", "D", "E"]],
  ["a.env", 'A="one\nhunter2=two"\nB=-----BEGIN\nC=1\n', ["A", "B", "C"]],
  ["a.properties", "a=one,\\\nhunter2=two\nb=C:\\\\\nc=1\n", ["a", "b", "c"]],
  ["a.toml", "a = '''x''''\nb = 'C:\\'\nc = \"\"\"x\\\\\"\"\"\nd = ['', \"]\"]\n[t]\n", [
    "a",
    "b",
    "c",
    "d",
    "t",
  ]],
  ["a.toml", 'a = """open\nb = """\nhunter2 = 1\n"""\nc = 1\n', ["a", "b", "c"], 1],
  ["a.toml", "a = [1,\nb = 2\n", ["a", "b"], 1],
  ["a.yaml", "a: 1\nb: [x,\nc: 2\n", ["a", "b", "c"], 2],
  ["a.yaml", 'a: {b: "x\n  hunter2: y", c: it\'s}\n"d\\"e": 1\n', ["a", 'd\\"e']],
  ["a.yaml", '{\n  "a": [1],\n  "b": 2\n}\n', ["a", "b"]],
  ["a.json", '{"a": 1,\n"b": {\n', ["a", "b"], 2],
  ["a.json", `{"a": "${LONG}"}\n{"a": 1}\n`, ["[0]", "[1]"]],
  ["a.jsonl", 'Starting up\n{"id": "a"}\n{"id": "b"}\n', ["a", "b"]],
  ["a.jsonl", '[\n{"id": "a"},\n{"id": "b"}\n]\n', ["a", "b"]],
  ["a.xml", "<a>\n<b>\n<c/>\n</a>\n", ["a"], 2],
  ["a.xml", "<a/>\n<!-- open\n<b/>\n", ["a"], 2],
  ["a.html", "<h1>A</h1>\n<!-- open\n<h1>B</h1>\n", ["A"], 2],
  ["a.md", "# A\n\n```\n# hunter2\nrun\n\n# B\n\ntext\n", ["A", "B"], 3],
  ["a.mdx", "# A\n\n<Tab id='a'>\n```\n\n# hunter2\n```\n</Tab>\n# B\n", ["A", "B"]],
  ["a.md", "---\ra: hunter2\r---\r# A\r", ["front matter", "A"]],
  ["a.yaml", "a:\n\tb: 1\nc: 2\n", ["a", "c"], 2],
  ["a.sql", "COPY a FROM stdin;\n1\n\\. \nCREATE TABLE b (c int);\n", ["COPY a", "b"]],
  ["a.md", "# A\n\n<!-- open\n\n# B\n", ["A", "B"], 3],
  ["a.md", "# A\n\n```\n```\n", ["A"]],
  ["a.md", `---\na: ${LONG}\nb: hunter2\n---\n# A\n`, ["front matter", "A"]],
  ["a.sql", "INSERT INTO a VALUES ('it's');\nCREATE TABLE b (c int);\n", ["INSERT INTO a", "b"], 1],
  ["a.sql", `-- ${LONG}\nINSERT INTO \`a\` VALUES ('it\\'s');\nCREATE TABLE b (c int);\n`, [
    "INSERT INTO a",
    "b",
  ]],
  ["a.csv", 'id,size\n1,"5 inch\n2,"6"\n3,"7 inch\n4,8\n', ["id", "size", "4 rows"], 2],
  ["a.csv", `id,size\n${'1,"5" wide\n'.repeat(50)}`, ["id", "size", "50 rows"], 2],
  ["notes", "-----BEGIN KEY-----\n\nLATER PART\n", ["LATER PART"]],
];

Deno.test("one odd value or one long line hides nothing after it, and damage is said first", async () => {
  for (const [name, text, expected, damagedLine] of CASES) {
    const found = await outlineOf(name, text);
    const what = `${name} ${JSON.stringify(text.replace(LONG, "…"))}`;
    const top = found.entries.filter(({ depth, kind }) => depth === 0 && kind !== "block");
    assert.deepEqual(top.map(({ name }) => name), expected, what);
    assert.doesNotMatch(JSON.stringify(found), /hunter2/, what);
    const line = /^Damaged: .* on line (\d+)/.exec(renderOutline(found).split("\n")[1])?.[1];
    assert.equal(line && Number(line), damagedLine, what);
  }
});

Deno.test("a first row is shown only where it cannot be data", async () => {
  const cases = [
    ["admin,hunter2\na@example.com,sesame\nb@example.com,open\n", false],
    ["user,swordfish\nroot,sesame\n", false],
    ["A12,swordfish\n13,sesame\n14,open\n", false],
    ["Ann,swordfish,unknown\nBob,sesame,31\nCy,open,45\n", false],
    ["New Town State,Password123,Key West\nOslo,sesame,Bergen\n", false],
    ["name,colour\nAnn,red\n", true],
    ["EventId,Template,User name\nE1,up,ann\n", true],
    ["Q1,Q2\n1,2\n", true],
    ["who,size\nAnn,2\n", true],
  ];
  for (const [text, isShown] of cases) {
    assert.equal((await outlineOf("a.csv", text)).entries[0].name !== "column 1", isShown, text);
  }
});

Deno.test("names that depend on a guessed encoding are flagged", async () => {
  const cases = [
    [
      Buffer.from("2320c2e2e5e4e5ede8e50a2320d3f1f2e0edeee2eae00a", "hex"),
      "Введение",
      /read as Windows-1251/,
    ],
    [Buffer.from("23208a5497760a23208e6782a295fb0a", "hex"), "概要", /read as CP932/],
    [Buffer.from("# Plain\n\nDie Größe.\n", "latin1"), "Plain", /^$/],
    [Buffer.from(`# Größe\n${"text\n".repeat(60_000)}`, "latin1"), "Größe", /read as Windows-1252/],
  ];
  for (const [bytes, name, note] of cases) {
    const { entries, notes } = await outlineOf("a.md", bytes);
    assert.equal(entries[0].name, name);
    assert.match(notes.join(), note);
  }
});
