import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, globSync } from "node:fs";
import { join } from "node:path";
import { isIsolated } from "../../scripts/isolation.ts";
import { finish, spawnAutomode } from "../harness/binary.ts";
import { provideClaude } from "../harness/claude.ts";
import { ScriptedApi, type Turn } from "../harness/scripted_api.ts";
import { ANSWER, BACKENDS, denoRun, KEPT, peakOnEightRanges, project, Served } from "./extract_support.ts";

function httpError(status: number, message = "no", retryAfter = "0.01"): Response {
  const headers = { "retry-after": retryAfter };
  return Response.json({ type: "error", error: { type: "error", message } }, { status, headers });
}

function childrenOf(pid: number): number[] {
  const rows = spawnSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).stdout.trim().split("\n");
  return rows.map((row) => row.trim().split(/\s+/).map(Number)).filter((ids) => ids[1] === pid).map(([id]) =>
    id
  );
}

/** A process that has ended may wait for its new parent as a zombie. */
function isRunning(pid: number): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}

async function untilEnded(pids: number[]): Promise<void> {
  for (let tries = 0; tries < 400 && pids.some(isRunning); tries++) {
    await new Promise((wake) => setTimeout(wake, 50));
  }
  assert.deepEqual(pids.filter(isRunning), []);
}

/** A model that never answers, and the moment at which it is asked. */
function hang(): { side: Turn; asked: Promise<void> } {
  const { promise: asked, resolve } = Promise.withResolvers<void>();
  return { asked, side: () => new Promise(() => resolve()) };
}

const FAULTS: [Turn, RegExp][] = [
  [httpError(401), /rejected the key or login \(HTTP 401/],
  [httpError(429, "slow down", "3600"), /rate limit is reached \(HTTP 429/],
  [httpError(529), /overloaded \(HTTP 529/],
  [httpError(404, "no such model"), /gave an error \(HTTP 404/],
  [{ content: [ANSWER], stopReason: "max_tokens" }, /cut off \(stop reason: max_tokens\)/],
  [{ content: [ANSWER], stopReason: "refusal" }, /model refused/],
  ["The limit is 7.", /not the JSON that was asked for/],
  [{ content: [] }, /not the JSON that was asked for/],
];

for (const extractBackend of BACKENDS) {
  Deno.test(`${extractBackend}: each fault of the model names its cause and the way on, and the server lives`, async () => {
    using box = project({ extractBackend });
    let turn: Turn = ANSWER;
    await using served = await Served.start(box, { side: () => turn as string });
    for (const [fault, cause] of FAULTS) {
      turn = fault;
      const requestsBefore = served.api.requests.length;
      const { text, isError } = await served.extract(["big.ts"]);
      assert.ok(isError);
      assert.match(text, cause);
      assert.match(text, /Read a range of the file instead/);
      if (!(fault instanceof Response)) assert.equal(served.api.requests.length, requestsBefore + 1);
    }
    turn = ANSWER;
    assert.match((await served.extract(["big.ts"])).text, KEPT);
    assert.deepEqual(childrenOf(served.pid), []);
  });

  Deno.test(`${extractBackend}: with no login, the error says how to get one`, async () => {
    using box = project({ extractBackend });
    await using served = await Served.start(box, { env: { ANTHROPIC_API_KEY: undefined } });
    assert.match(
      (await served.extract(["big.ts"])).text,
      /(not logged in|no API key).*set ANTHROPIC_API_KEY, or Read/,
    );
    assert.equal(served.api.requests.length, 0);
  });

  Deno.test(`${extractBackend}: a hang ends at the deadline`, async () => {
    using box = project({ extractBackend });
    const command = [...denoRun("tests/e2e/extract_impatient_server.ts"), "1500"];
    await using served = await Served.start(box, { side: hang().side, command });
    assert.match((await served.extract(["big.ts"])).text, /timed out.*Read a range/);
    assert.deepEqual(childrenOf(served.pid), []);
  });

  Deno.test(`${extractBackend}: the server runs from its source under Deno`, async () => {
    using box = project({ extractBackend });
    await using served = await Served.start(box, { command: [...denoRun("main.ts"), "extract-server"] });
    assert.match((await served.extract(["big.ts"])).text, KEPT);
  });
}

Deno.test("the official client lists the tool only with delegation on, and bad arguments are errors", async () => {
  for (const delegation of ["off", "shadow", "on"]) {
    using box = project({ delegation });
    await using served = await Served.start(box);
    const names = (await served.client.listTools()).tools.map(({ name }) => name);
    assert.deepEqual(names, delegation === "on" ? ["extract"] : []);
    assert.equal(served.client.getInstructions(), undefined);
    if (delegation !== "on") await assert.rejects(served.extract(["big.ts"]), /not found/);
    else for (const paths of [[], Array(9).fill("big.ts")]) assert.ok((await served.extract(paths)).isError);
  }
});

Deno.test("a file that cannot be used is named with the reason, and nothing is sent", async () => {
  const half = "some text\n".repeat(11_000);
  using box = project({}, {
    "a.bin": "\0\x01",
    "huge.txt": half.repeat(5),
    "a.txt": half,
    "b.txt": half,
    "empty": "",
  });
  spawnSync("mkfifo", [box.path("pipe")]);
  await using served = await Served.start(box);
  const cases: [string[], RegExp][] = [
    [["none/none.ts"], /none\.ts does not exist/],
    [["secret"], /secret is a folder/],
    [["pipe"], /did not hand over pipe/],
    [["a.bin"], /a\.bin is a binary file/],
    [["huge.txt"], /huge\.txt is too large.*path:START-END/],
    [["a.txt", "b.txt"], /the files are too large/],
    [["empty"], /the file is empty/],
    [["big.ts:900-950"], /ends before line 900/],
  ];
  for (const [paths, reason] of cases) {
    const { text, isError } = await served.extract(paths);
    assert.ok(isError);
    assert.match(text, reason);
  }
  assert.equal(served.api.requests.length, 0);
  assert.match((await served.extract(["huge.txt:54990-60000", "big.ts"])).text, KEPT);
});

Deno.test("a claude that is missing or too old is named", async () => {
  using box = project();
  await using served = await Served.start(box, { withoutClaude: true, env: { PATH: box.bin } });
  assert.match((await served.extract(["big.ts"])).text, /`claude` is not on PATH.*Read a range/);
  box.write({ "../bin/claude": "#!/bin/sh\necho \"error: unknown option '--safe-mode'\" >&2; exit 1" });
  chmodSync(join(box.bin, "claude"), 0o755);
  assert.match((await served.extract(["big.ts"])).text, /unknown option '--safe-mode'.*automode doctor/);
});

Deno.test("the API is asked for structured output, again after an overload, and plainly if it cannot do that", async () => {
  using box = project({ extractModel: "my-model" });
  const turns = [httpError(529), httpError(400, "This model does not support the effort parameter."), ANSWER];
  await using served = await Served.start(box, {
    side: () => turns.shift()!,
    env: { ANTHROPIC_LOG: "debug" },
  });
  assert.match((await served.extract(["big.ts"])).text, /kept.*my-model's reading/s);
  const { requests } = served.api;
  assert.deepEqual(requests.map(({ raw }) => raw.includes('"type":"json_schema"')), [true, true, false]);
  assert.equal(requests[0].headers.get("x-api-key"), box.env.ANTHROPIC_API_KEY);
  assert.equal(requests[0].headers.get("authorization"), null);
});

Deno.test("a response that is no message, and an API that is not there, are errors", async () => {
  using box = project();
  const turns = [
    new Response("<html>"),
    new Response("{", { headers: { "content-type": "application/json" } }),
  ];
  await using served = await Served.start(box, { side: () => turns.shift()! });
  while (turns.length > 0) assert.match((await served.extract(["big.ts"])).text, /response is not a message/);
  await served.api[Symbol.asyncDispose]();
  assert.match((await served.extract(["big.ts"])).text, /cannot be reached/);
});

Deno.test("a key that the person declined is passed over for their subscription", async () => {
  const key = "sk-ant-dummy-that-was-declined-0123456789";
  const login = {
    accessToken: "dummy-login",
    refreshToken: "dummy",
    expiresAt: 4e12,
    scopes: ["user:inference"],
  };
  using box = project({}, {
    "../home/.claude/.claude.json": { customApiKeyResponses: { approved: [], rejected: [key.slice(-20)] } },
    "../home/.claude/.credentials.json": { claudeAiOauth: login },
    "../home/.claude/settings.json": { env: { ANTHROPIC_API_KEY: key } },
  });
  await using served = await Served.start(box, { env: { ANTHROPIC_API_KEY: key } });
  assert.match((await served.extract(["big.ts"])).text, KEPT);
  const [{ headers }] = served.api.lane("side");
  assert.equal(headers.get("authorization"), "Bearer dummy-login");
  assert.equal(headers.get("x-api-key"), null);
});

Deno.test("under a Bedrock variable, a stray API key is not used", { ignore: !isIsolated() }, async () => {
  using box = project();
  const env = {
    CLAUDE_CODE_USE_BEDROCK: "1",
    CLAUDE_CODE_SKIP_BEDROCK_AUTH: "1",
    ANTHROPIC_BEDROCK_BASE_URL: "$API",
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
  };
  await using served = await Served.start(box, { env });
  await served.extract(["big.ts"]);
  const { requests } = served.api;
  assert.match(requests.find(({ raw }) => raw.includes("RETRY_LIMIT"))!.url, /\/model\/.*haiku.*\/invoke/);
  assert.equal(served.api.lane("side").length, 0);
  assert.equal(requests.some(({ headers }) => `${[...headers]}`.includes(box.env.ANTHROPIC_API_KEY)), false);
});

Deno.test("a cancelled call ends its child, and the server lives on", async () => {
  using box = project({ extractBackend: "claude" });
  const { side, asked } = hang();
  await using served = await Served.start(box, { side });
  const cancel = new AbortController();
  const result = served.extract(["big.ts"], { signal: cancel.signal });
  await asked;
  const [child] = childrenOf(served.pid);
  assert.ok(isRunning(child));
  cancel.abort();
  await assert.rejects(result);
  await untilEnded([child]);
  assert.match((await served.extract(["none"])).text, /does not exist/);
});

for (const ending of ["SIGINT", "SIGTERM", "SIGHUP", "the end of stdin"] as const) {
  Deno.test(`${ending} ends the server and its child`, async () => {
    using box = project({ extractBackend: "claude" });
    await provideClaude(box);
    const { side, asked } = hang();
    await using api = new ScriptedApi({ side });
    const server = spawnAutomode(box, ["extract-server"], { env: { ANTHROPIC_BASE_URL: api.url } });
    const input = server.stdin.getWriter();
    const opening = {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "test", version: "1" },
    };
    const lines = [
      "not JSON",
      JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: opening }),
      JSON.stringify({
        jsonrpc: "2.0",
        id: 2,
        method: "tools/call",
        params: { name: "extract", arguments: { paths: ["big.ts"], question: "Why?" } },
      }),
    ];
    await input.write(new TextEncoder().encode(`${lines.join("\n")}\n`));
    await asked;
    const [child] = childrenOf(server.pid);
    assert.ok(isRunning(child));
    if (ending === "the end of stdin") await input.close();
    else server.kill(ending);
    assert.equal((await server.output()).code, 0);
    assert.equal(isRunning(child), false);
    await input.close().catch(() => {});
  });
}

Deno.test("a server that is killed outright leaves no child, and no copy of its settings", async () => {
  using box = project({ extractBackend: "claude" });
  const { side, asked } = hang();
  await using served = await Served.start(box, { side });
  const result = served.extract(["big.ts"]);
  await asked;
  const children = childrenOf(served.pid);
  assert.ok(children.length > 0 && children.every(isRunning));
  process.kill(served.pid, "SIGKILL");
  await assert.rejects(result);
  await untilEnded(children);
  assert.deepEqual(globSync(join(box.env.TMPDIR, "automode-*")), []);
});

Deno.test(
  "eight ranges of a 60 MB log take under 250 MiB",
  { ignore: process.platform !== "linux" },
  async () => {
    const peak = await peakOnEightRanges();
    assert.ok(peak < 250, `${peak} MiB`);
  },
);

Deno.test("a server whose stdin is empty ends at once", async () => {
  using box = project();
  assert.deepEqual(await finish(spawnAutomode(box, ["extract-server"])), { code: 0, stdout: "", stderr: "" });
});
