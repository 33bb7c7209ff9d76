import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { FORMATS } from "../../lib/outline/formats.ts";
import { defaultBudget, renderOutline } from "../../lib/outline/render.ts";
import { outlineOf, SAMPLES } from "./samples.ts";

const SEED = 20_261_225;

function assertRangesNest({ entries, lines }) {
  const ancestors = [];
  for (const entry of entries) {
    const [parent, previous] = [ancestors[entry.depth - 1], ancestors[entry.depth]];
    assert.ok(entry.depth <= ancestors.length && entry.name !== "");
    assert.ok(
      (previous?.endLine ?? parent?.startLine ?? 1) <= entry.startLine,
      "in order, after its parent's start",
    );
    assert.ok(entry.startLine <= entry.endLine && entry.endLine <= (parent?.endLine ?? lines));
    ancestors.splice(entry.depth, Infinity, entry);
  }
}

function assertCoversWithin(outline, budget) {
  const text = renderOutline(outline, { budget });
  assert.ok(Buffer.byteLength(text) <= budget);
  assert.doesNotMatch(text.replaceAll("\n", ""), /[\p{Cc}\u2028\u202e\p{Cs}]/u);
  const ranges = [...text.matchAll(/^ *L(\d+)(?::\d+)?(?:-(\d+))? /gm)].map((
    [, from, to = from],
  ) => [+from, +to]);
  for (const { startLine, endLine } of outline.entries) {
    assert.ok(
      ranges.some(([from, to]) => from <= startLine && endLine <= to),
      `${startLine}-${endLine} in\n${text}`,
    );
  }
}

const fragment = fc.oneof(
  fc.constantFrom(
    ..."{}[]()<>\"'`\\\n\r\t:;,=#-|$\u2028\u202e\x1b😀",
    "/*",
    "\n  ",
    "```",
    '"""',
    "---\n",
    "@@ -1 +1 @@\n",
  ),
  fc.string({ maxLength: 4 }),
);

Deno.test("ranges nest, lie inside the file and are all reached by the text, however a sample is damaged", async () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), fragment), { minLength: 1, maxLength: 6 });
  for (const { name, text } of SAMPLES) {
    const property = fc.asyncProperty(edits, fc.integer({ min: 200, max: 900 }), async (changes, budget) => {
      const damaged = changes.reduce(
        (whole, [at, length, insert]) =>
          whole.slice(0, at % whole.length) + insert + whole.slice(at % whole.length + length),
        text.repeat(2),
      );
      const outline = await outlineOf(name, damaged);
      assert.equal(outline.lines, damaged.replace(/\n$/, "").split("\n").length);
      assertRangesNest(outline);
      assertCoversWithin(outline, budget);
    });
    await fc.assert(property, { seed: SEED, numRuns: Number(process.env.FUZZ_RUNS ?? 12) });
  }
});

Deno.test("every format copes with the text of every other", async () => {
  const mixture = SAMPLES.map(({ text }) => text.slice(0, 120)).join("\n");
  for (const language of Object.keys(FORMATS)) {
    const outline = await outlineOf("mixture", mixture, language);
    assertRangesNest(outline);
    assertCoversWithin(outline, defaultBudget(outline.bytes));
  }
});

Deno.test("any tree of entries is covered within any budget, whatever the path", () => {
  const steps = fc.array(fc.tuple(fc.nat(4), fc.nat(40), fc.stringMatching(/^[a-zé日]{1,60}$/)), {
    minLength: 1,
    maxLength: 400,
    size: "max",
  });
  const path = fc.string({ unit: "binary", maxLength: 2000, size: "max" });
  const property = fc.property(steps, path, fc.integer({ min: 200, max: 6000 }), (found, path, budget) => {
    const open = [];
    let line = 0;
    const entries = found.map(([depth, length, name]) => {
      open.length = Math.min(depth, open.length);
      const entry = {
        name,
        kind: "class",
        startLine: ++line,
        endLine: line,
        depth: open.length,
        detail: `(${name})`,
      };
      open.push(entry);
      line += length;
      for (const each of open) each.endLine = line;
      return entry;
    });
    assertCoversWithin({
      path,
      language: "typescript",
      bytes: 1e9,
      lines: line,
      entries,
      notes: ["note ".repeat(99)],
    }, budget);
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});
