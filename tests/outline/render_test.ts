import assert from "node:assert/strict";
import { defaultBudget, renderOutline } from "../../lib/outline/render.ts";
import { outlineOf } from "./samples.ts";

const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("");
const rows = (outline, budget) => renderOutline(outline, { budget }).trimEnd().split("\n").slice(1);

const shop = await outlineOf(
  "shop.py",
  numbered(
    20,
    (c) =>
      `class C${c}:\n${
        numbered(4, (m) => `  def m${c}_${m}(self, first_argument, second_argument):\n    pass\n`)
      }`,
  ),
);

Deno.test("the default budget is 15% of the file, from 1,500 to 6,000 bytes", () => {
  assert.deepEqual([0, 10_000, 20_001, 40_000, 1e9].map(defaultBudget), [1500, 1500, 3000, 6000, 6000]);
});

Deno.test("signatures go first, then depth, and only then are the outermost entries folded", () => {
  assert.deepEqual(rows(shop, 6000).slice(0, 2), [
    "L1-9 class C0",
    " L2-3 m0_0(self, first_argument, second_argument)",
  ]);
  assert.deepEqual(rows(shop, 3400).slice(0, 2), ["L1-9 class C0", " L2-3 m0_0(self, first_ar…"]);
  assert.deepEqual(rows(shop, 1600).slice(0, 2), ["L1-9 class C0", " L2-3 m0_0"]);
  assert.equal(rows(shop, 900)[0], "L1-9 C0 {m0_0, m0_1, m0_2, m0_3}");
  assert.equal(rows(shop, 400).length, 20);
  assert.match(rows(shop, 200)[0], /^L1-\d+ C0, C1, .* \+\d+$/);
});

Deno.test("the last entry is named however small the budget", () => {
  for (const budget of [200, 400, 900]) assert.match(rows(shop, budget).at(-1), /-180 .*m19_3/);
});

Deno.test("one large class is mapped evenly, not shown as one line", async () => {
  const outline = await outlineOf("a.js", `class A {\n${numbered(2000, (m) => `  method${m}() {}\n`)}}\n`);
  const spans = rows(outline, 6000).slice(1).map((row) => /L(\d+)-(\d+)/.exec(row)).map(([, from, to]) =>
    to - from
  );
  assert.ok(Math.max(...spans) < 50);
});

Deno.test("a repeated name gives way to a new one", async () => {
  const log = await outlineOf(
    "a.md",
    `# Changes\n${numbered(60, (n) => `## v${n}\n### Fixed\n\n\n\n- a\n`)}`,
  );
  const text = rows(log, 700).join("\n");
  for (let version = 0; version < 60; version++) assert.match(text, new RegExp(`v${version}\\b`));
  assert.match(text, /Fixed/);
});

Deno.test("an array keeps its length when entries are folded", async () => {
  const data = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`key${index}`, [1, 2, 3]]));
  assert.match(rows(await outlineOf("a.json", JSON.stringify(data, null, 1)), 1500)[0], /key0\[3\]/);
});

Deno.test("a long path is cut from the left, and takes little from the entries", () => {
  const text = renderOutline({ ...shop, path: `${"deep/".repeat(800)}shop.py` }, { budget: 1700 });
  assert.match(text, /^….{60,85}\/shop\.py: python/);
  assert.equal(text.trimEnd().split("\n").length, 101);
});

Deno.test("colour changes nothing but the look", () => {
  const coloured = renderOutline(shop, { colour: true });
  assert.notEqual(coloured, renderOutline(shop));
  assert.equal(
    ["0", "1", "36"].reduce((text, code) => text.replaceAll(`\x1b[${code}m`, ""), coloured),
    renderOutline(shop),
  );
});
