/** Works out what `automode install` has to change. */

import { existsSync } from "node:fs";
import { registeredServer } from "../claude/settings/mcp_servers.ts";
import { otherReadHooks } from "../claude/hooks/read_hooks.ts";
import { SCOPES } from "../claude/settings/files.ts";
import { EXTRACT_TOOL, SERVER_NAME } from "../claude/tools.ts";
import { resolveSettings } from "../config/layers.ts";
import type { Mode } from "../config/settings.ts";
import { errorMessage } from "../system/errors.ts";
import { readTextIfPresent } from "../system/files.ts";
import { parseDocument } from "../system/json_document.ts";
import { hasValue, setValue } from "../system/json_edit.ts";
import { findProgram } from "../system/programs.ts";
import { type Invocation, selfInvocation } from "../system/self.ts";
import { readEditableJson } from "../system/user_file.ts";
import { hasAllowRule, withAllowRule } from "./allow_rule.ts";
import { CONTAINERS, fileSteps, foldersOf, type Plan, type Site, type Step } from "./plan.ts";
import { type InstallRecord, readInstallRecord, writeInstallRecord } from "./record.ts";
import { isOwnScout, SCOUT_TEXT } from "./scout.ts";
import { isOwnServer, planRegistration } from "./server.ts";
import { isWired, withWiring } from "./wiring.ts";

/** A project's settings are shared, and this machine's path would mean nothing on another. */
const BY_NAME: Invocation = { command: "automode", args: [] };

/** Allowing the tool would hand somebody else's server a permission. */
function refuseNamesake({ project }: Site): void {
  for (const scope of SCOPES) {
    const server = registeredServer(SERVER_NAME, scope, project);
    if (!server || isOwnServer(server)) continue;
    throw new Error(
      `another MCP server is named "${SERVER_NAME}" at ${scope} scope. Nothing was changed; ` +
        `rename it, or run \`claude mcp remove --scope ${scope} ${SERVER_NAME}\`, and try again.`,
    );
  }
}

function takeStock(site: Site, text: string): InstallRecord {
  // What an install that left no record put there is not the person's.
  if (isWired(text)) return readInstallRecord(site.hostSettings) ?? { found: [] };
  const paths = [site.hostSettings, site.ownSettings, site.servers ?? "", ...foldersOf(site)];
  return {
    found: [
      ...paths.filter((path) => existsSync(path)),
      ...CONTAINERS.filter((path) => hasValue(text, path)).map((path) => path.join(".")),
      ...hasAllowRule(text) ? [EXTRACT_TOOL] : [],
    ],
  };
}

function settingsSteps({ hostSettings }: Site, text: string | undefined, self: Invocation): Step[] {
  try {
    const after = withAllowRule(withWiring(text ?? "", self));
    return fileSteps(
      `wire the hooks and allow ${EXTRACT_TOOL} in ${hostSettings}`,
      hostSettings,
      text,
      after,
    );
  } catch (error) {
    throw new Error(
      `cannot edit ${hostSettings}: ${errorMessage(error)}. Nothing was changed; mend it and try again.`,
    );
  }
}

function planScout({ scout }: Site): Plan {
  const text = readTextIfPresent(scout);
  if (text === undefined) {
    return { steps: fileSteps(`write the scout agent, ${scout}`, scout, text, SCOUT_TEXT), advice: [] };
  }
  return {
    steps: [],
    advice: isOwnScout(text) ? [] : [`${scout} has changes of yours, so it stays as it is.`],
  };
}

function planDelegation(
  { ownSettings }: Site,
  record: InstallRecord,
  mode?: Mode,
): { steps: Step[]; record: InstallRecord } {
  if (mode === undefined) return { steps: [], record };
  const text = readEditableJson(ownSettings, "lenient");
  const present = parseDocument(text ?? "", "lenient").delegation;
  const over = record.delegation && record.delegation.wrote === present ? record.delegation.over : present;
  const after = setValue(text ?? "", ["delegation"], mode);
  return {
    steps: fileSteps(`set delegation to ${mode} in ${ownSettings}`, ownSettings, text, after),
    record: { ...record, delegation: { wrote: mode, over } },
  };
}

/** Names each hook that keeps the gate and extract from working, and the setting that lifts that. */
export function otherHooksAdvice(project: string): { detail: string; fix: string } | undefined {
  const hooks = resolveSettings(project).settings.otherHooksOnlyObserve ? [] : otherReadHooks(project);
  if (hooks.length === 0) return undefined;
  const list = hooks.map(({ event, label, source }) => `\`${label}\` (${event}, ${source})`).join(", ");
  return {
    detail: `The gate stands aside and extract refuses while another hook is on Read: ${list}.`,
    fix: "If it neither rewrites nor refuses a Read, run `automode config otherHooksOnlyObserve true`.",
  };
}

function scopeAdvice({ scope }: Site): string[] {
  if (scope !== "project") return [];
  return [
    "Everyone who shares these settings needs `automode` on PATH" +
    (findProgram(BY_NAME.command) ? "." : ", and it is not on yours yet."),
    "Claude Code will ask each of them to trust the folder and approve the server.",
  ];
}

export function planInstall(site: Site, delegation?: Mode): Plan {
  const self = site.scope === "project" ? BY_NAME : selfInvocation();
  const text = readEditableJson(site.hostSettings, "strict");
  if (site.servers) readEditableJson(site.servers, "strict");
  refuseNamesake(site);
  const { steps: modeSteps, record } = planDelegation(site, takeStock(site, text ?? ""), delegation);
  const scout = planScout(site);
  const server = planRegistration(site, self);
  const otherHooks = otherHooksAdvice(site.project);
  return {
    before: () => writeInstallRecord(site.hostSettings, record),
    steps: [...settingsSteps(site, text, self), ...scout.steps, ...modeSteps, ...server.steps],
    advice: [
      ...scout.advice,
      ...server.advice,
      ...scopeAdvice(site),
      ...otherHooks ? [`${otherHooks.detail} ${otherHooks.fix}`] : [],
    ],
  };
}
