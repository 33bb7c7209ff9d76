import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { checkTotal } from "../../lib/extract/excerpt.ts";
import { userPrompt } from "../../lib/extract/prompt.ts";
import { selectExcerpt } from "../../lib/extract/server/selection.ts";
import { parseTarget } from "../../lib/extract/target.ts";
import { bytesSource } from "../../lib/system/byte_source.ts";

function excerpt(entry: string, content: string | Uint8Array, isWhole = true) {
  return selectExcerpt(parseTarget(entry, String), bytesSource(Buffer.from(content), entry), isWhole);
}

Deno.test("only a range at the very end is taken from a path", () => {
  const cases: [string, string, number[]?][] = [
    ["a.ts:10-20", "a.ts", [10, 20]],
    ["a.ts:L10-20", "a.ts", [10, 20]],
    ["a.ts:0-5", "a.ts", [1, 5]],
    ["C:\\src\\a.ts", "C:\\src\\a.ts"],
    ["C:\\1-2", "C:\\1-2"],
    ["C:\\src\\a.ts:3-4", "C:\\src\\a.ts", [3, 4]],
    ["log:10-20.txt", "log:10-20.txt"],
    ["log:10-20:1-2", "log:10-20", [1, 2]],
  ];
  for (const [entry, name, range] of cases) {
    const target = parseTarget(entry, String);
    assert.deepEqual([target.name, target.range && Object.values(target.range)], [name, range]);
  }
  assert.throws(() => parseTarget("a.ts:9-3", String), { code: "bad-range" });
});

Deno.test("lines are those of Read, whatever the encoding and line ends", () => {
  const utf16 = Buffer.from("\ufeffé\r\nb\r\n", "utf16le");
  for (const content of ["é\nb", "é\nb\n", "\ufeffé\r\nb\r\n", utf16, Buffer.from(utf16).swap16()]) {
    assert.deepEqual(excerpt("a", content).lines, ["é", "b"]);
  }
  assert.deepEqual(excerpt("a", "a\rb\u2028c\n\n").lines, ["a\rb\u2028c", ""]);
  const latin = excerpt("a", Buffer.from("Un café crème, s'il vous plaît", "latin1"));
  assert.deepEqual(latin.lines, ["Un café crème, s'il vous plaît"]);
  assert.match(latin.guessedEncoding!, /1252/);
});

Deno.test("a range of a wide file is found by whole code units, across chunks", () => {
  // Each of these characters has a byte that is a line feed's.
  const lines = Array.from({ length: 60_000 }, (_, index) => `line ${index + 1} \u0a05\u4e00\u0a05 \u4e0a`);
  const text = `\ufeff${lines.join("\r\n")}`;
  const utf16 = Buffer.from(text, "utf16le");
  const utf32 = Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)!).buffer);
  for (const content of [text, utf16, Buffer.from(utf16).swap16(), utf32, Buffer.from(utf32).swap32()]) {
    assert.deepEqual(excerpt("a:1-2", content).lines, lines.slice(0, 2));
    assert.deepEqual(excerpt("a:59998-70000", content).lines, lines.slice(-3));
  }
});

Deno.test("a range may run past the end of a file, but not past the part that was loaded", () => {
  assert.deepEqual(excerpt("a:2-99999999999", "a\nb\nc").lines, ["b", "c"]);
  assert.deepEqual(excerpt("a:2-2", "a\nb\nc", false).lines, ["b"]);
  assert.throws(() => excerpt("a:2-3", "a\nb\nc", false), /too far into a/);
  assert.throws(() => excerpt("a:3-4", "a\nb\n"), /ends before line 3/);
});

Deno.test("a call holds 200,000 bytes and 25,000 lines, and no more", () => {
  const half = excerpt("a", "é".repeat(50_000));
  checkTotal([half, half]);
  assert.throws(() => checkTotal([half, half, excerpt("b", "x")]), { code: "too-large" });
  assert.throws(() => checkTotal([excerpt("a", "\n".repeat(25_001))]), { code: "too-large" });
});

Deno.test("the prompt numbers each line, inside a fence that differs every time", () => {
  const prompt = () => userPrompt([excerpt('a "b":2-3', "x\n</file>\nz\n")], "Why?");
  assert.match(prompt(), /^<(file-\w{8}) path="a \\"b\\"">\n2\t<\/file>\n3\tz\n<\/\1>\n\nQuestion: Why\?$/);
  assert.notEqual(prompt(), prompt());
});
