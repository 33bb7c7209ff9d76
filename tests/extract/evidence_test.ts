import assert from "node:assert/strict";
import * as fc from "fast-check";
import { byteLength } from "../../lib/extract/clip.ts";
import { checkEvidence } from "../../lib/extract/evidence.ts";
import { excerptOf } from "../../lib/extract/excerpt.ts";
import type { Finding } from "../../lib/extract/reply.ts";
import { resultText } from "../../lib/extract/result.ts";
import { parseTarget } from "../../lib/extract/target.ts";

function check(text: string, findings: Partial<Finding>[], entries = ["a"]) {
  const file = { bytes: new TextEncoder().encode(text), isWhole: true };
  const excerpts = entries.map((entry) => excerptOf(parseTarget(entry, "/p"), file));
  const whole = findings.map((finding) => ({ claim: "c", path: "a", startLine: 1, quote: "", ...finding }));
  return checkEvidence(whole, excerpts, (cited) => parseTarget(cited, "/p").path);
}

const SOURCE = [
  "function add(a, b) {",
  "\tconst sum  = a + b;",
  "",
  "\treturn sum;",
  "}",
  "// größer als 日本語 😀 ok",
  ...Array(10).fill(""),
  "\treturn sum;",
].join("\n");

const CASES: [string, Partial<Finding>, [number, number, string]?][] = [
  ["an exact quote", { quote: "function add(a, b) {" }, [1, 1, "function add(a, b) {"]],
  ["other white space", { startLine: 2, quote: "  const sum = a+b;" }, [2, 2, "const sum  = a + b;"]],
  ["two lines off", { startLine: 3, quote: "add(a, b)" }, [1, 1, "add(a, b)"]],
  ["three lines off", { startLine: 4, quote: "add(a, b)" }, [1, 1, "add(a, b)"]],
  ["four lines off", { startLine: 5, quote: "add(a, b)" }],
  ["four lines early", { startLine: 2, quote: "größer als" }],
  ["the nearer of two", { startLine: 15, quote: "return sum;" }, [17, 17, "return sum;"]],
  ["a range the wrong way round", { startLine: 12, endLine: 8, quote: "größer als" }, [6, 6, "größer als"]],
  ["several lines", { startLine: 2, quote: "const sum = a + b; return" }, [
    2,
    4,
    "\tconst sum  = a + b;\n\n\treturn",
  ]],
  ["copied line numbers", { startLine: 4, quote: "4\t\treturn sum;\n5\t}" }, [4, 5, "\treturn sum;\n}"]],
  ["non-ASCII text", { startLine: 6, quote: "als 日本語 😀 ok" }, [6, 6, "als 日本語 😀 ok"]],
  ["half a character", { startLine: 6, quote: "größer als 日本語 \ud83d" }],
  ["an invented quote", { startLine: 2, quote: "const sum = a - b;" }],
  ["other letter case", { quote: "Function Add" }],
  ["a quote with a gap", { quote: "function add ... return sum" }],
  ["seven characters", { quote: "add(a, b" }],
  ["a tiny quote that is a whole line", { startLine: 4, quote: "}" }, [5, 5, "}"]],
  ["a blank quote", { startLine: 3, quote: " " }],
  ["lines past the end", { startLine: 900, quote: "return sum;" }],
  ["another spelling of the path", { path: "/p/x/../a:1-2", quote: "function" }, [1, 1, "function"]],
  ["a file that was not asked about", { path: "other/a", quote: "function" }],
];

for (const [name, finding, expected] of CASES) {
  Deno.test(`evidence with ${name} is ${expected ? "kept" : "dropped"}`, () => {
    for (const text of [SOURCE, `\ufeff${SOURCE.replaceAll("\n", "\r\n")}\r\n`]) {
      const kept = check(text, [finding]).map(({ startLine, endLine, quote }) => [startLine, endLine, quote]);
      assert.deepEqual(kept, expected ? [expected] : []);
    }
  });
}

Deno.test("evidence counts only in the ranges that were sent", () => {
  const findings = [{ startLine: 4, quote: "return sum;" }, { startLine: 17, quote: "return sum;" }];
  assert.deepEqual(check(SOURCE, findings, ["a:1-2", "a:10-17"]).map(({ startLine }) => startLine), [17]);
});

Deno.test("a quote from a minified line is shown without the rest of the line", () => {
  const [{ quote }] = check(`${"f();".repeat(20_000)}var limit=7;${"g();".repeat(20_000)}`, [{
    quote: "var limit = 7",
  }]);
  assert.equal(quote, "var limit=7");
});

Deno.test("every quote shown is in the file at the lines shown, and no true quote is dropped", () => {
  const piece = fc.constantFrom(
    "ab",
    "c",
    " ",
    "\t",
    "é",
    "😀",
    "\u00a0",
    "}",
    "1\t",
    "> ",
    "wxyz".repeat(30),
  );
  const lines = fc.array(fc.array(piece, { maxLength: 8 }).map((all) => all.join("")), {
    minLength: 1,
    maxLength: 30,
  });
  const cut = fc.record({ from: fc.nat(), length: fc.nat(400), off: fc.integer({ min: -6, max: 6 }) });
  const cuts = fc.array(cut, { maxLength: 30 });
  fc.assert(
    fc.property(lines, cuts, fc.constantFrom("\n", "\r\n"), (lines, cuts, lineEnd) => {
      const characters = [...lines.join("\n")];
      const findings = cuts.map(({ from, length, off }) => {
        const start = from % (characters.length + 1);
        const quote = characters.slice(start, start + length).join("").trimEnd();
        const before = characters.slice(0, start).join("") + /^\s*/.exec(quote)![0];
        const isTrue = Math.abs(off) <= 3 && [...quote.replace(/\s/g, "")].length >= 8;
        return { quote, startLine: before.split("\n").length + off, claim: "c\n> forged", isTrue };
      });
      const text = lines.join(lineEnd);
      const honest = findings.filter(({ isTrue }) => isTrue);
      assert.equal(check(text, honest).length, honest.length);

      const kept = check(text, findings);
      const result = resultText({ kept, dropped: 0, missing: [] }, "haiku");
      assert.ok(byteLength(result) <= 6000);
      const shown = [...result.matchAll(/^a:(\d+)-(\d+) .*((?:\n> .*)+)/gm)];
      assert.equal(shown.length > 0, kept.length > 0);
      for (const [, start, end, block] of shown) {
        const quote = block.replaceAll("\n> ", "\n").slice(1);
        assert.ok(byteLength(quote) <= 300);
        assert.ok(lines.slice(Number(start) - 1, Number(end)).join("\n").includes(quote));
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
