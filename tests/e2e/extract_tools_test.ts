import assert from "node:assert/strict";
import { QUESTIONS } from "../../scripts/evaluate_questions.ts";
import { isIsolated } from "../../scripts/isolation.ts";
import { automode } from "../harness/binary.ts";
import { provideClaude } from "../harness/claude.ts";
import { type RecordedRequest, ScriptedApi } from "../harness/scripted_api.ts";
import { BACKENDS, denoRun, findings, project } from "./extract_support.ts";

const DIAGNOSIS = denoRun("tests/e2e/extract_diagnosis.ts");

/** Quotes the answering line where there is one. */
function perfect({ body }: RecordedRequest): string {
  const prompt = String(body.messages[0].content);
  const { file, answer } = QUESTIONS.find(({ question }) => prompt.endsWith(question))!;
  if (answer === undefined) return findings();
  const [, line, quote] = /^(\d+)\t(.*)/.exec(prompt.split("\n").find((text) => text.includes(answer))!)!;
  return findings({ path: file, startLine: Number(line), endLine: Number(line), quote });
}

/** Gives a true quote that is beside the point, and an invented one. */
function careless({ body }: RecordedRequest): string {
  const [, path, quote] = /path="(.*)">\n1\t(.*)/.exec(String(body.messages[0].content))!;
  return findings({ path, quote, startLine: 1, endLine: 1 }, { path });
}

Deno.test("the evaluation scores a perfect, a careless and a broken model", async () => {
  const cases = [
    [
      perfect,
      0,
      /quoted: 10 of 10\n.*: 4 of 4\nCalls failed: 0\nFindings: 10 kept, 0 dropped\nTokens: 1400 in, 140 out/,
    ],
    [careless, 0, /quoted: 0 of 10\n.*: 0 of 4\nCalls failed: 0\nFindings: 14 kept, 14 dropped/],
    ["No JSON.", 1, /quoted: 0 of 10\n.*: 0 of 4\nCalls failed: 14/],
  ] as const;
  using box = project();
  for (const [side, exitCode, summary] of cases) {
    await using api = new ScriptedApi({ side });
    const options = { program: denoRun("scripts/evaluate.ts"), env: { ANTHROPIC_BASE_URL: api.url } };
    const { code, stdout } = await automode(box, [], options);
    assert.match(stdout, summary);
    assert.equal(code, exitCode);
  }
});

Deno.test("the back end is described without a request", async () => {
  using box = project();
  await provideClaude(box);
  await using api = new ScriptedApi();
  const bedrock = {
    CLAUDE_CODE_USE_BEDROCK: "1",
    CLAUDE_CODE_SKIP_BEDROCK_AUTH: "1",
    ANTHROPIC_BEDROCK_BASE_URL: api.url,
    AWS_EC2_METADATA_DISABLED: "true",
  };
  const cases: [Record<string, string | undefined>, RegExp][] = [
    [{}, /^api claude-haiku-5-5 the key in ANTHROPIC_API_KEY$/],
    [{ ANTHROPIC_DEFAULT_HAIKU_MODEL: "mine", CLAUDE_CODE_USE_VERTEX: "0" }, /^api mine /],
    [{ ANTHROPIC_AUTH_TOKEN: "dummy" }, /^claude claude-haiku-5-5 the login that Claude Code uses$/],
    [{ ANTHROPIC_API_KEY: undefined }, /^claude .* has no stored login$/],
    [{ ANTHROPIC_API_KEY: undefined, PATH: "" }, /^claude .* is not on PATH$/],
  ];
  if (isIsolated()) cases.push([bedrock, /^claude haiku your Amazon Bedrock account$/]);
  for (const [env, expected] of cases) {
    const { stdout } = await automode(box, [], {
      program: DIAGNOSIS,
      env: { ANTHROPIC_BASE_URL: api.url, ...env },
    });
    const { backend, model, billedTo, problem } = JSON.parse(stdout);
    assert.match([backend, model, billedTo, problem?.cause].join(" ").trim(), expected);
  }
  assert.deepEqual(api.requests.filter(({ body }) => body.messages), []);
});

for (const extractBackend of BACKENDS) {
  Deno.test(`${extractBackend}: a trial call passes only with a finding that stands`, async () => {
    using box = project({ extractBackend });
    await provideClaude(box);
    for (const [quote, passes] of [["off at 98 degrees", true], ["off at 99 degrees", false]] as const) {
      await using api = new ScriptedApi({
        side: findings({ path: "kettle.md", startLine: 3, endLine: 3, quote }),
      });
      const { stdout } = await automode(box, ["try"], {
        program: DIAGNOSIS,
        env: { ANTHROPIC_BASE_URL: api.url },
      });
      const { backend, failure, tokens } = JSON.parse(stdout);
      assert.deepEqual([backend, failure === undefined, tokens.input], [extractBackend, passes, 100]);
    }
  });
}
