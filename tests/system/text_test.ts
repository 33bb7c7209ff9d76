import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { columns, fitted } from "../../lib/system/columns.ts";
import { decodeText } from "../../lib/system/decoding.ts";
import { printable } from "../../lib/system/printable.ts";

Deno.test("bytes become the same text in every everyday encoding", () => {
  const text = "def größe():\n    pass\n";
  const marked = Buffer.from(`\ufeff${text}`, "utf16le");
  const cases = [
    [Buffer.from(`\ufeff${text}`), text],
    [Buffer.from(text, "latin1"), text],
    [marked, text],
    [Buffer.from(marked).swap16(), text],
    [marked.subarray(2), text],
    [Buffer.from("2320c2e2e5e4e5ede8e50a2320d3f1f2e0edeee2eae00a", "hex"), "# Введение\n# Установка\n"],
    [Buffer.from("23208a5497760a23208e6782a295fb0a", "hex"), "# 概要\n# 使い方\n"],
    [Buffer.from("größe größe 日本").subarray(0, -1), "größe größe 日\ufffd"],
    [Buffer.alloc(0), ""],
  ];
  for (const [bytes, expected] of cases) assert.equal(decodeText(bytes), expected);
});

Deno.test("printable text is one line in which nothing is hidden", () => {
  assert.equal(printable("größe \r\n  日本"), "größe 日本");
  for (
    const hidden of "\0\x1b\x7f\x9b\xad\u061c\u200b\u200f\u2028\u202e\u2066\u3164\ufe0f\ufeff\u{e0041}\ud800"
  ) {
    assert.equal(printable(`a${hidden}b`), "a\ufffdb", hidden.codePointAt(0).toString(16));
  }
});

Deno.test("cells line up by their width on a terminal", () => {
  assert.deepEqual(columns([["日本", "a"], ["e\u0301", "b"]]), ["日本  a", "e\u0301     b"]);
  assert.deepEqual(["日本", "日本語の"].map((text) => fitted(text, 6)), ["日本  ", "…語の "]);
});
