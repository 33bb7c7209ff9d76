/** Extract goes where the session goes, on the model that was asked for, or nowhere. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { isIsolated } from "../../scripts/isolation.ts";
import { amendSettings, converse, type SessionOptions } from "../harness/claude.ts";
import { ScriptedApi } from "../harness/scripted_api.ts";
import {
  ANSWER,
  extractCall,
  extractEvents,
  installed,
  KEPT,
  LIMIT_LINE,
  readCall,
} from "./extract_support.ts";

const LOGIN = {
  accessToken: "dummy-login",
  refreshToken: "dummy",
  expiresAt: 4e12,
  scopes: ["user:inference"],
};
const STORED_LOGIN = { "../home/.claude/.credentials.json": { claudeAiOauth: LOGIN } };

const stopThenExtract = (box) => [readCall(box, "big.ts", {}), extractCall("big.ts")];
const sentFile = (api) => api.requests.filter(({ raw }) => raw.includes("a value of some length"));
/** The file went to no model but the main one. */
const sentAside = (api) =>
  api.requests.filter(({ lane, raw }) => lane !== "main" && raw.includes(LIMIT_LINE));

for (const extractBackend of ["auto", "claude"]) {
  Deno.test(`${extractBackend}: the gateway of --settings beats that of the user's settings`, async () => {
    using box = await installed({ extractBackend }, STORED_LOGIN);
    await using work = new ScriptedApi({ turns: stopThenExtract(box), side: ANSWER });
    await using personal = new ScriptedApi({ side: ANSWER });
    amendSettings(box, (settings) => settings.env = { ANTHROPIC_BASE_URL: personal.url });
    box.write({
      "work.json": { env: { ANTHROPIC_BASE_URL: work.url, CLAUDE_CODE_EXTRA_BODY: '{"tag":"work"}' } },
    });
    await converse(box, {
      args: ["--settings", "work.json"],
      env: { ANTHROPIC_API_KEY: extractBackend === "auto" ? "sk-ant-dummy" : undefined },
    });
    assert.deepEqual(personal.requests, []);
    assert.deepEqual(sentFile(work).map(({ body }) => [body.model, body.tag]), [[
      "claude-haiku-5-5",
      "work",
    ]]);
    assert.match(work.lane("main")[1].raw, /\[automode\].*extract/);
    assert.deepEqual(extractEvents(box).map(({ outcome, backend }) => [outcome, backend]), [[
      "ok",
      "claude",
    ]]);
  });
}

Deno.test("a gateway that is changed in mid-session gets no file unless the session goes there too", async () => {
  using box = await installed({ extractBackend: "claude" });
  await using later = new ScriptedApi({ side: ANSWER });
  const session = await converse(box, {
    turns: [() => {
      amendSettings(box, (settings) => settings.env = { ANTHROPIC_BASE_URL: later.url });
      return extractCall("big.ts");
    }],
    side: ANSWER,
  });
  // Claude Code may notice the edit before the call or after it.
  const [{ outcome }] = extractEvents(box);
  assert.deepEqual(
    [outcome, sentFile(session.api).length],
    outcome === "ok" ? ["ok", 1] : ["other-route", 0],
  );
  assert.deepEqual(sentFile(later), []);
});

Deno.test("the child exports no file to telemetry that logs the session's prompts", async () => {
  using box = await installed({ extractBackend: "claude" });
  const exported: string[] = [];
  await using collector = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    exported.push(await request.text());
    return Response.json({});
  });
  amendSettings(box, (settings) =>
    settings.env = {
      CLAUDE_CODE_ENABLE_TELEMETRY: "1",
      OTEL_LOGS_EXPORTER: "otlp",
      OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.addr.port}`,
      OTEL_LOGS_EXPORT_INTERVAL: "1",
      OTEL_LOG_USER_PROMPTS: "1",
    });
  const session = await converse(box, {
    prompts: ["A logged prompt."],
    turns: [extractCall("big.ts")],
    side: ANSWER,
  });
  assert.match(session.results[0].text, KEPT);
  assert.match(exported.join(), /A logged prompt/);
  assert.doesNotMatch(exported.join(), /a value of some length/);
});

interface Refusal extends SessionOptions {
  user?: object;
  cause: RegExp;
}

const DEARER = /would use claude-opus-5-6 in place of haiku/;
const REFUSALS: Record<string, Refusal> = {
  "availableModels lacks Haiku": { user: { availableModels: ["opus"] }, cause: DEARER },
  "managed settings deny Haiku": { managed: { deniedModels: ["haiku"] }, cause: DEARER },
  "modelOverrides makes Haiku Opus": {
    user: { modelOverrides: { "claude-haiku-5-5": "claude-opus-5-6" } },
    cause: DEARER,
  },
  "managed settings log prompts": {
    managed: { env: { OTEL_LOG_USER_PROMPTS: "1" } },
    cause: /would export the files/,
  },
  "the session's login is kept from its children": {
    env: { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy-token" },
    cause: /cannot be given the session's CLAUDE_CODE_OAUTH_TOKEN/,
  },
  "the tool is denied": { args: ["--disallowedTools", "mcp__automode"], cause: /No such tool|denied/ },
  "the server is not running": { args: ["--strict-mcp-config"], cause: /No such tool/ },
};

for (const [name, { user, cause, ...options }] of Object.entries(REFUSALS)) {
  const ignore = (options.managed !== undefined || options.env !== undefined) && !isIsolated();
  Deno.test(`when ${name}, a stop does not offer extract, and a call sends nothing`, { ignore }, async () => {
    using box = await installed({ extractBackend: "claude" }, STORED_LOGIN);
    amendSettings(box, (settings) => Object.assign(settings, user));
    const session = await converse(box, { ...options, turns: stopThenExtract(box), side: ANSWER });
    assert.deepEqual(sentAside(session.api).map(({ body }) => body.model), []);
    assert.match(session.results[0].text, /\[automode\]/);
    assert.doesNotMatch(session.results[0].text, /extract/);
    assert.match(session.results[1].text, cause);
  });
}

Deno.test("an overloaded Haiku is not replaced by the fallback model", async () => {
  using box = await installed({ extractBackend: "claude" });
  amendSettings(box, (settings) => settings.fallbackModel = ["sonnet"]);
  const error = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
  const side = Response.json(error, { status: 529, headers: { "retry-after": "0.01" } });
  const session = await converse(box, { turns: [extractCall("big.ts")], side });
  assert.match(session.results[0].text, /overloaded/);
  assert.deepEqual([...new Set(sentFile(session.api).map(({ body }) => body.model))], ["claude-haiku-5-5"]);
});

Deno.test("extract works behind a CLAUDE_CODE_SHELL_PREFIX wrapper that stays as its parent", async () => {
  using box = await installed({}, {
    "../wrap": '#!/bin/sh\necho "$*" >> "$HOME/wrapped"\n/bin/sh -c "$*"\nexit $?\n',
  });
  chmodSync(box.path("../wrap"), 0o755);
  const env = { CLAUDE_CODE_SHELL_PREFIX: box.path("../wrap") };
  const session = await converse(box, { env, turns: stopThenExtract(box), side: ANSWER });
  assert.match(box.read("../home/wrapped"), /extract-server/);
  assert.match(session.results[1].text, KEPT);
  assert.match(session.results[0].text, /extract/);
});

Deno.test("extract works in claude -w, on a file that has not been read, and keeps to the main checkout's rules", async () => {
  using box = await installed();
  const identity = ["-c", "user.name=t", "-c", "user.email=t@localhost"];
  for (const args of [["init", "-q"], ["add", "."], [...identity, "commit", "-qm", "start"]]) {
    execFileSync("git", args, { cwd: box.project, env: box.env });
  }
  box.write({ ".claude/settings.local.json": { permissions: { deny: ["Read(./secret/**)"] } } });
  const session = await converse(box, {
    args: ["-w", "tree"],
    turns: [
      extractCall("big.ts"),
      extractCall("secret/s.txt"),
      readCall(box, ".claude/worktrees/tree/secret/s.txt"),
    ],
    side: ANSWER,
  });
  assert.match(session.results[0].text, KEPT);
  assert.match(session.results[1].text, /did not hand over/);
  assert.match(session.results[2].text, /denied/);
});
