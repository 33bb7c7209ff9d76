import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { FORMATS } from "../../lib/outline/formats.ts";
import { renderOutline } from "../../lib/outline/render.ts";
import { outlineOf, SAMPLES } from "./samples.ts";

const RESAVED = {
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "a byte-order mark": (text) => `\ufeff${text}`,
  "no final newline": (text) => text.trimEnd(),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "UTF-16": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16 with no mark": (text) => Buffer.from(text, "utf16le"),
};

for (const { name, text, expected } of SAMPLES) {
  Deno.test(`${name} gets its outline, which shows no value, however the file is saved`, async () => {
    const clean = await outlineOf(name, text);
    assert.equal(renderOutline(clean, { budget: Infinity }), expected);
    assert.doesNotMatch(JSON.stringify(clean), /hunter2|4242/);

    for (const [how, resave] of Object.entries(RESAVED)) {
      const { entries, lines } = await outlineOf(name, resave(text));
      assert.deepEqual({ entries, lines }, { entries: clean.entries, lines: clean.lines }, how);
    }
    assert.deepEqual((await outlineOf(name.toUpperCase(), text)).entries, clean.entries);
  });
}

Deno.test("every format has a sample", () => {
  const sampled = new Set(SAMPLES.map(({ expected }) => /: (\w+),/.exec(expected)[1]));
  assert.deepEqual([...sampled].sort(), Object.keys(FORMATS).sort());
});

Deno.test("an empty file has no entries in any format", async () => {
  for (const language of Object.keys(FORMATS)) {
    const { entries, lines } = await outlineOf("empty", "", language);
    assert.deepEqual({ entries, lines }, { entries: [], lines: 0 }, language);
  }
});
