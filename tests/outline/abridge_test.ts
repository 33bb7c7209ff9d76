import assert from "node:assert/strict";
import { Abridged } from "../../lib/outline/code/abridge.ts";
import { parseCode } from "../../lib/outline/code/parse.ts";
import { detectFormat } from "../../lib/outline/detect.ts";
import { FORMATS } from "../../lib/outline/formats.ts";
import { javascript } from "../../lib/outline/languages/javascript.ts";
import { SAMPLES } from "./samples.ts";

const abridge = (code) => new Abridged(code, javascript.bodies, () => false).text;

Deno.test("comments and plain bodies are cut", () => {
  assert.equal(
    abridge("let a;\n/**\n * Runs.\n */\nfunction run() {\n  a();\n}\n"),
    "let a;\nfunction run() {\n}\n",
  );
});

Deno.test("a body stays when it may hold an entry, or may end inside something", () => {
  const bodies = [
    "  function b() {}",
    "  const b = () => 1;",
    '  it("works", b);',
    "  b(`\n}\n`);",
    "  /*\n}\n*/",
  ];
  for (const body of bodies) {
    const code = `function a() {\n${body}\n}\n`;
    assert.equal(abridge(code), code);
  }
});

Deno.test("abridging changes no sample's entries", async () => {
  for (const { name, text } of SAMPLES) {
    const language = await FORMATS[detectFormat(name, text)].load();
    if (!language.bodies) continue;
    const whole = await parseCode(text, { ...language, bodies: undefined }, Infinity);
    assert.deepEqual(await parseCode(text, language, Infinity), whole, name);
  }
});
