import assert from "node:assert/strict";
import { byteLength } from "../../lib/extract/clip.ts";
import { parseReply } from "../../lib/extract/reply.ts";
import { resultText } from "../../lib/extract/result.ts";

const FINDING = { claim: "c", path: "a", startLine: 1, endLine: 2, quote: 'x = {"findings": []} + "}\\' };
const REPLY = JSON.stringify({ findings: [FINDING], missing: ["why"] }, null, 1);

Deno.test("the reply is found among prose and fences", () => {
  for (
    const text of [
      REPLY,
      `\`\`\`json\n${REPLY}\n\`\`\``,
      `Say "{" or {"findings":[]}. No:\n${REPLY}\nSee {"a":1} }`,
    ]
  ) {
    assert.deepEqual(parseReply(text), { findings: [FINDING], malformed: 0, missing: ["why"] });
  }
});

Deno.test("text without a whole reply is no reply", () => {
  for (const text of ["", "No.", "{}", "null", '{"findings":"none"}', REPLY.slice(0, -20)]) {
    assert.equal(parseReply(text), undefined);
  }
});

Deno.test("a malformed finding is counted, and does not spoil the others", () => {
  const findings = [null, { ...FINDING, quote: 7 }, { ...FINDING, startLine: "x" }, {
    ...FINDING,
    startLine: "1",
  }];
  assert.deepEqual(parseReply(JSON.stringify({ findings })), {
    findings: [FINDING],
    malformed: 3,
    missing: [],
  });
});

const EVIDENCE = { claim: "It adds.", name: "a.ts", startLine: 3, endLine: 4, quote: "a +\n  b" };

Deno.test("the result gives the counts, the evidence and the next step", () => {
  assert.equal(
    resultText({ kept: [EVIDENCE], dropped: 2, missing: ["the caller", "the\ntests"] }, "claude-haiku-5-5"),
    `1 finding kept, 2 dropped (no such quote at the cited lines).

a.ts:3-4 It adds.
> a +
>   b

Not found (unchecked): the caller; the tests

Quotes and line numbers are checked against the files. Each claim is still Haiku's reading: \
Read those lines (offset and limit) before relying on it.`,
  );
  assert.equal(
    resultText({ kept: [], dropped: 0, missing: [] }, "haiku"),
    "0 findings kept, 0 dropped.\n\nHaiku may have missed the answer. Search the files, or Read a range (offset and limit).",
  );
});

Deno.test("a result stays within 6,000 bytes, and says what it left out", () => {
  const long = "語".repeat(5000);
  const kept = Array(50).fill({ ...EVIDENCE, claim: long, quote: long });
  const text = resultText({ kept, dropped: 0, missing: [long, long] }, long);
  assert.ok(byteLength(text) <= 6000);
  assert.match(
    text,
    /^50 findings kept, 0 dropped\. The first 7 fit here.*\(quote shortened\).*before relying on it\.$/s,
  );
});
