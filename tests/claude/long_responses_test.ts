import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { withShortResponses } from "../../lib/claude/long_responses.ts";

const piece = fc.constantFrom(
  "text ".repeat(100),
  '"',
  "\\",
  "\n",
  "\u0001",
  "é",
  "😀",
  '"tool_response":"',
  '"}',
);
const text = fc.array(piece, { maxLength: 300, size: "max" }).map((pieces) => pieces.join(""));
const response = fc.oneof(text, text.map((text) => [{ text }]));
const call = fc.record({ tool_response: response, command: text }, { noNullPrototype: true });

Deno.test("only string responses are cut, and each keeps its start", async () => {
  const property = fc.property(fc.array(call, { maxLength: 4 }), fc.constantFrom(0, 1), (calls, indent) => {
    const shortened = JSON.parse(
      withShortResponses(Buffer.from(JSON.stringify(calls, null, indent))).toString(),
    );
    const restored = shortened.map((short, index) => {
      const whole = calls[index].tool_response;
      if (typeof whole !== "string") return short;
      assert.ok(short.tool_response.length < 270 && short.tool_response.length >= Math.min(whole.length, 40));
      assert.ok(whole.startsWith(short.tool_response.replace(/\ufffd$/, "")));
      return { ...short, tool_response: whole };
    });
    assert.deepEqual(restored, calls);
  });
  await fc.assert(property, { seed: 11, numRuns: 300 });
});

Deno.test("a response that is cut off stays broken", () => {
  const json = Buffer.from(`{"tool_response":"${"x".repeat(1000)}`);
  assert.throws(() => JSON.parse(withShortResponses(json).toString()), SyntaxError);
});
