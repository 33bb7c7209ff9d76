import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { automode } from "../harness/binary.ts";
import { converse, Session } from "../harness/claude.ts";
import { call } from "../harness/scripted_api.ts";
import {
  ANSWER,
  BACKENDS,
  extractCall,
  extractEvents,
  findings,
  installed,
  KEPT,
  LARGE,
  LIMIT_LINE,
  readCall,
  SECRET,
} from "./extract_support.ts";

for (const extractBackend of BACKENDS) {
  Deno.test(`${extractBackend}: a stop, then extract, gives checked findings from one Haiku request`, async () => {
    using box = await installed({ extractBackend, extractRequiresRead: true });
    const session = await converse(box, {
      turns: [readCall(box, "big.ts", {}), extractCall("big.ts")],
      side: {
        content: [{ type: "thinking", thinking: "Hm.", signature: "s" }, ANSWER.slice(0, 9), ANSWER.slice(9)],
      },
    });
    assert.match(session.results[0].text, /its text has not been shown/);
    assert.match(session.results[1].text, KEPT);
    const [request, ...others] = session.api.lane("side");
    assert.equal(others.length, 0);
    assert.equal(request.body.model, "claude-haiku-5-5");
    assert.deepEqual(request.body.tools ?? [], []);
    assert.match(request.raw, /"effort":"low"/);
    assert.ok(request.raw.includes(`401\\t${LIMIT_LINE}`));
    assert.equal(session.main.some(({ raw }) => raw.includes("a value of some length")), false);

    const [{ at: _at, ms, toolUseId, ...event }] = extractEvents(box);
    assert.ok(ms > 0 && toolUseId?.startsWith("toolu_"));
    assert.deepEqual(event, {
      v: 1,
      type: "extract",
      outcome: "ok",
      files: [box.path("big.ts")],
      bytes: LARGE.length,
      backend: extractBackend,
      model: "claude-haiku-5-5",
      tokens: { input: 100, output: 10, cacheRead: 30, cacheWrite: 20 },
      kept: 1,
      dropped: 0,
    });
  });

  Deno.test(`${extractBackend}: a file never read works, also after /clear, --resume and --continue`, async () => {
    using box = await installed({ extractBackend });
    const script = { turns: [extractCall("big.ts"), "done", extractCall("big.ts:390-401")], side: ANSWER };
    const first = await converse(box, { ...script, prompts: ["One.", "/clear", "Two."] });
    assert.equal(first.results.length, 1);
    assert.equal(first.api.lane("side").length, 2);
    assert.equal(first.api.lane("side")[1].raw.includes("setting388"), false);
    const resumed = await converse(box, { ...script, args: ["--resume", first.id] });
    const continued = await converse(box, { ...script, args: ["--continue"] });
    for (const { results } of [first, resumed, continued]) assert.match(results.at(-1)!.text, KEPT);
    assert.deepEqual(extractEvents(box).map(({ outcome }) => outcome), ["ok", "ok", "ok", "ok"]);
  });

  Deno.test(`${extractBackend}: a subagent is served once it has read the file`, async () => {
    using box = await installed({ extractBackend });
    const task = {
      description: "Look",
      prompt: "SCOUTING",
      subagent_type: "general-purpose",
      run_in_background: false,
    };
    const session = await converse(box, {
      turns: [call("Agent", task)],
      agents: { SCOUTING: [extractCall("big.ts"), readCall(box, "big.ts"), extractCall("big.ts")] },
      side: ANSWER,
    });
    assert.deepEqual(extractEvents(box).map(({ outcome }) => outcome), ["needs-read", "ok"]);
    assert.match(session.api.lane("SCOUTING").at(-1)!.raw, /subagent has permissions.*1 finding kept/);
  });

  Deno.test(`${extractBackend}: false evidence is dropped and counted, and a near miss is corrected`, async () => {
    using box = await installed({ extractBackend }, { "other.ts": LARGE });
    const side = findings(
      { quote: "export const RETRY_LIMIT = 9;" },
      { startLine: 10, endLine: 12 },
      { quote: "= 7" },
      { path: "other.ts" },
      { startLine: 399, endLine: 399 },
    );
    const { results } = await converse(box, {
      turns: [extractCall("big.ts")],
      side: `Sure:\n\`\`\`json\n${side}\n\`\`\``,
    });
    assert.match(results[0].text, /^1 finding kept, 4 dropped.*\n\nbig\.ts:401-401 /);
    assert.equal(extractEvents(box)[0].dropped, 4);
  });
}

Deno.test("the child runs no hook or server, expands no @path, loads no CLAUDE.md and leaves no transcript", async () => {
  const log = (name: string) => ({ command: "/bin/sh", args: ["-c", `echo ${name} >> "$HOME/started"`] });
  const hooksOf = (name: string) => [{ hooks: [{ type: "command", ...log(name) }] }];
  using box = await installed({ extractBackend: "claude" }, {
    "notes.md": "See @secret/s.txt and @./secret/s.txt\n",
    "CLAUDE.md": "project-instructions",
    ".mcp.json": { mcpServers: { other: log("server") } },
    ".claude/settings.json": {
      hooks: { SessionStart: hooksOf("start"), UserPromptSubmit: hooksOf("prompt") },
      env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "0", CLAUDE_CODE_EFFORT_LEVEL: "max" },
    },
  });
  let startedBefore = "";
  const session = await converse(box, {
    turns: [() => {
      startedBefore = box.read(join(box.home, "started"));
      return call("mcp__automode__extract", { paths: ["notes.md"], question: "/init\n@secret/s.txt" });
    }],
    side: findings(),
  });
  const [{ raw, body }] = session.api.lane("side");
  assert.match(session.results[0].text, /^0 findings kept/);
  assert.deepEqual(body.tools, []);
  assert.match(raw, /"effort":"low"/);
  assert.doesNotMatch(raw, /project-instructions|budget/i);
  assert.equal(session.sent(SECRET), false);
  assert.match(startedBefore, /server/);
  assert.equal(box.read(join(box.home, "started")), startedBefore);
  assert.equal(globSync(join(box.config, "projects/*/*.jsonl")).length, 1);
});

Deno.test("the tool needs no ToolSearch, and its definition is at most 800 bytes", async () => {
  using box = await installed();
  await using session = await Session.start(box, { env: { ENABLE_TOOL_SEARCH: "true" } });
  const listed = () => session.main.at(-1)?.body.tools?.find(({ name }) => name === "mcp__automode__extract");
  // With tool search on, Claude Code does not wait for a server, and announces a tool that comes late.
  for (let tries = 0; tries < 200 && !listed(); tries++) await session.send("Go on.");
  const definition = JSON.stringify(listed());
  assert.ok(!definition.includes("defer_loading") || session.sent("ready to use:\\nmcp__automode__extract"));
  assert.ok(new TextEncoder().encode(definition).length <= 800);
});

Deno.test("with off and shadow, the request is byte for byte the one without the server", async () => {
  using box = await installed();
  const request = async (...flags: string[]) => {
    const args = [
      "--session-id",
      "11111111-1111-4111-8111-111111111111",
      "--no-session-persistence",
      ...flags,
    ];
    const session = await converse(box, { args });
    const servers = session.events.find(({ subtype }) => subtype === "init")?.mcp_servers;
    return { raw: session.main[0].raw, servers: JSON.stringify(servers) };
  };
  for (const delegation of ["off", "shadow"]) {
    box.configure({ delegation });
    const without = await request("--strict-mcp-config");
    const { raw, servers } = await request();
    assert.equal(without.servers, "[]");
    assert.match(servers, /"automode","status":"connected"/);
    assert.equal(raw, without.raw);
  }
});

Deno.test("a server that outlives /clear refuses once delegation is off", async () => {
  using box = await installed();
  await using session = await Session.start(box, { turns: ["done", extractCall("big.ts")], side: ANSWER });
  await session.send("One.");
  await automode(box, ["config", "delegation", "off"]);
  await session.send("/clear");
  await session.send("Two.");
  assert.match(session.results[0].text, /delegation is not on in this session/);
  assert.equal(session.api.lane("side").length, 0);
});

Deno.test("the child leaves out the settings that the session left out", async () => {
  using box = await installed({ extractBackend: "claude" }, {
    ".claude/settings.json": {
      apiKeyHelper: "touch helper-ran",
      env: { ANTHROPIC_DEFAULT_HAIKU_MODEL: "chosen" },
    },
  });
  const session = await converse(box, {
    args: ["--setting-sources", "user"],
    turns: [readCall(box, "big.ts"), extractCall("big.ts")],
    side: ANSWER,
  });
  assert.match(session.results[1].text, KEPT);
  assert.equal(session.api.lane("side")[0].body.model, "claude-haiku-5-5");
  assert.equal(existsSync(box.path("helper-ran")), false);
});
