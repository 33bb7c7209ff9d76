/** Is the extract server registered, allowed and answering, and can it reach its model? */

import { hostOnPath } from "../claude/child/host.ts";
import { askSetup } from "../claude/child/setup.ts";
import { errorMessage } from "../system/errors.ts";
import { isTrusted } from "../claude/settings/global_state.ts";
import { isServerSwitchedOff, registeredServer } from "../claude/settings/mcp_servers.ts";
import { hostSettingsFile, type Scope, SCOPES } from "../claude/settings/files.ts";
import { EXTRACT_TOOL, SERVER_NAME } from "../claude/tools.ts";
import { describeBackend, extractFromText } from "../extract/backends/diagnosis.ts";
import { findProgram } from "../system/programs.ts";
import { runProgram, shellLine } from "../system/run.ts";
import type { Invocation } from "../system/self.ts";
import { isOwnServer } from "../install/server.ts";
import { fail, ok, type Patient, REINSTALL, type Verdict, warn } from "./finding.ts";
import { isSafeToRun } from "./installed.ts";

const TRIAL_TIMEOUT_MS = 10_000;
const CLIENT = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "doctor", version: "1" },
};
const HANDSHAKE = [
  { id: 1, method: "initialize", params: CLIENT },
  { method: "notifications/initialized" },
  { id: "tools", method: "tools/list" },
].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
const RULES_ON_EXTRACT: unknown[] = [EXTRACT_TOOL, `mcp__${SERVER_NAME}`, `mcp__${SERVER_NAME}__*`];

/** What breaks extract is only a warning while extract is not in use. */
function trouble({ settings }: Patient, detail: string, fix: string): Verdict {
  return (settings.delegation === "on" ? fail : warn)(detail, fix);
}

/** The one that Claude Code starts: the narrowest scope wins. */
function activeServer({ project }: Patient): { scope: Scope; server: Invocation } | undefined {
  return SCOPES.flatMap((scope) => {
    const server = registeredServer(SERVER_NAME, scope, project);
    return server ? [{ scope, server }] : [];
  }).at(-1);
}

export function checkRegistration(patient: Patient): Verdict {
  const { scope, server } = activeServer(patient) ?? {};
  if (!server) {
    return trouble(
      patient,
      "The extract server is not registered.",
      "Run `automode install` with `claude` on PATH.",
    );
  }
  if (!isOwnServer(server)) {
    const fix = `Run \`claude mcp remove --scope ${scope} ${SERVER_NAME}\`, then \`automode install\`.`;
    return fail(`The server named "${SERVER_NAME}" at ${scope} scope is another program.`, fix);
  }
  const isRejected = scope === "project" &&
    patient.sources.some(({ settings }) => settings.disabledMcpjsonServers?.includes(SERVER_NAME));
  if (isRejected || isServerSwitchedOff(SERVER_NAME, patient.project)) {
    return trouble(
      patient,
      "The extract server is switched off for this project.",
      "Enable it under /mcp in Claude Code.",
    );
  }
  return ok(`The extract server is registered at ${scope} scope.`);
}

export function checkAllowed(patient: Patient): Verdict {
  const managed = patient.sources.filter(({ scope }) => scope === "managed");
  const isManagedOnly = managed.some(({ settings }) => settings.allowManagedPermissionRulesOnly);
  const fileWith = (list: "allow" | "ask" | "deny"): string | undefined =>
    (isManagedOnly ? managed : patient.sources)
      .find(({ settings }) => settings.permissions?.[list]?.some((rule) => RULES_ON_EXTRACT.includes(rule)))
      ?.path;
  const [denied, asked, allowed] = [fileWith("deny"), fileWith("ask"), fileWith("allow")];
  if (denied) {
    return trouble(patient, `${EXTRACT_TOOL} is denied in ${denied}.`, "Take it out of permissions.deny.");
  }
  if (asked) {
    return warn(`Each extract will prompt, by a rule in ${asked}.`, "Take it out of permissions.ask.");
  }
  if (allowed === hostSettingsFile("project", patient.project) && !isTrusted(patient.project)) {
    return warn(
      `The rule in ${allowed} counts only in a trusted folder.`,
      "Start `claude` here once, and trust it.",
    );
  }
  if (allowed) return ok(`${EXTRACT_TOOL} is allowed in ${allowed}.`);
  const fix = isManagedOnly ? "Ask your administrator to allow it: only managed rules count." : REINSTALL;
  return warn(`No rule allows ${EXTRACT_TOOL}, so each extract will prompt.`, fix);
}

export async function checkServerAnswers(patient: Patient): Promise<Verdict | undefined> {
  const active = activeServer(patient);
  if (!active || !isOwnServer(active.server)) return undefined;
  const { scope, server } = active;
  const line = shellLine([server.command, ...server.args]);
  if (!findProgram(server.command)) return trouble(patient, `${line} cannot be started.`, REINSTALL);
  if (!isSafeToRun(server, scope, patient.project)) {
    return warn(
      `Not tried, since this repository supplies it: ${line}.`,
      "If you trust it, run that copy's own `doctor`.",
    );
  }
  const { stdout, output } = await runProgram(server, {
    cwd: patient.scratch,
    env: { ...process.env, AUTOMODE_DELEGATION: "on" },
    stdin: HANDSHAKE,
    until: /"id":"tools"/,
    timeoutMs: TRIAL_TIMEOUT_MS,
  });
  if (stdout.includes('"name":"extract"')) {
    return ok("The extract server starts, and lists its tool when delegation is on.");
  }
  return trouble(
    patient,
    `${line} did not list its tool (${output}).`,
    "Run `automode install` from a working copy.",
  );
}

const SAMPLE = {
  name: "kettle.md",
  text: "# Kettle\nThe kettle holds two litres.\nIt switches off at 98 degrees.\n",
  question: "At what temperature does the kettle switch off?",
};

export async function checkBackend({ settings, project }: Patient): Promise<Verdict> {
  let setup;
  try {
    setup = await askSetup(hostOnPath(project), { model: settings.extractModel });
  } catch (error) {
    return warn(`extract cannot ask Claude Code: ${errorMessage(error)}.`, "Put a current `claude` on PATH.");
  }
  const { backend, model, billedTo, problem } = describeBackend(settings, setup);
  const route = `extract asks ${model} through ${
    backend === "api" ? "the API" : "a child `claude`"
  }, billed to ${billedTo}`;
  return problem ? warn(`${route}, but ${problem.cause}.`, problem.fix) : ok(`${route}.`);
}

export async function checkLiveCall({ settings }: Patient): Promise<Verdict> {
  const { account, reason = "the model answered, but with no finding that passed the check" } =
    await extractFromText(SAMPLE, settings);
  if (account.kept > 0) return ok(`A real extract call gave a checked finding in ${account.ms} ms.`);
  return fail(
    `A real extract call failed: ${reason}.`,
    "Check your login, and `automode config extractBackend` and `extractModel`.",
  );
}
