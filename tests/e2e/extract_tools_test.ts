import assert from "node:assert/strict";
import { QUESTIONS } from "../../scripts/evaluate_questions.ts";
import { isIsolated } from "../../scripts/isolation.ts";
import { automode } from "../harness/binary.ts";
import { provideClaude } from "../harness/claude.ts";
import { type RecordedRequest, ScriptedApi } from "../harness/scripted_api.ts";
import { BACKENDS, denoRun, findings, project } from "./extract_support.ts";

/** What `doctor` says about extract's way to its model. */
async function diagnosis(box, env, ...flags: string[]): Promise<string> {
  const { stdout } = await automode(box, ["doctor", ...flags], { env });
  return stdout.replace(/\s+/g, " ");
}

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
  using box = project({ extractBackend: "api" });
  await provideClaude(box);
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
    [{}, /asks claude-haiku-5-5 through a child `claude`, billed to the login that Claude Code uses\./],
    [{ ANTHROPIC_DEFAULT_HAIKU_MODEL: "mine" }, /asks mine through/],
    [{ ANTHROPIC_DEFAULT_HAIKU_MODEL: "claude-opus-5-6" }, /would use claude-opus-5-6 in place of haiku/],
    [{ ANTHROPIC_API_KEY: undefined }, /has no stored login/],
  ];
  if (isIsolated()) cases.push([bedrock, /asks \S*haiku\S* through .* your Amazon Bedrock account\./]);
  for (const [env, expected] of cases) {
    assert.match(await diagnosis(box, { ANTHROPIC_BASE_URL: api.url, ...env }), expected);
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
      const text = await diagnosis(box, { ANTHROPIC_BASE_URL: api.url }, "--live");
      assert.match(text, passes ? /gave a checked finding/ : /no finding that passed the check/);
      assert.equal(Boolean(api.lane("side")[0].body.stream), extractBackend === "claude");
    }
  });
}
