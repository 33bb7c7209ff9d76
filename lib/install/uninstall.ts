/** Works out what `automode uninstall` has to take out: what `install` put in, and nothing else. */

import { rmSync } from "node:fs";
import { hostSettingsFile, type Scope, SCOPES } from "../claude/settings/files.ts";
import { EXTRACT_TOOL } from "../claude/tools.ts";
import { readTextIfPresent, removeIfEmpty } from "../system/files.ts";
import { parseDocument } from "../system/json_document.ts";
import { isEmptyContainer, removeValue, setValue } from "../system/json_edit.ts";
import { isLink, readEditableJson } from "../system/user_file.ts";
import { withoutAllowRule } from "./allow_rule.ts";
import { CONTAINERS, fileSteps, foldersOf, type Plan, type Site, type Step } from "./plan.ts";
import { type InstallRecord, readInstallRecord, writeInstallRecord } from "./record.ts";
import { isOwnScout, scoutFile } from "./scout.ts";
import { planDeregistration } from "./server.ts";
import { isWired, withoutWiring } from "./wiring.ts";

/** Undefined for a file that `install` made and that now holds nothing. */
function unlessSpent(path: string, text: string, { found }: InstallRecord): string | undefined {
  return /^\s*\{\s*\}\s*$/.test(text) && !found.includes(path) && !isLink(path) ? undefined : text;
}

function settingsSteps({ hostSettings }: Site, text: string, record: InstallRecord): Step[] {
  const unwired = withoutWiring(text);
  let after = record.found.includes(EXTRACT_TOOL) ? unwired : withoutAllowRule(unwired);
  if (after === text) return [];
  for (const path of CONTAINERS) {
    if (!record.found.includes(path.join(".")) && isEmptyContainer(after, path)) {
      after = removeValue(after, path);
    }
  }
  const summary = `take the hooks and the allow rule out of ${hostSettings}`;
  return fileSteps(summary, hostSettings, text, unlessSpent(hostSettings, after, record));
}

/** A value that the person has set since is theirs. */
function delegationSteps({ ownSettings }: Site, record: InstallRecord): Step[] {
  if (!record.delegation) return [];
  const { wrote, over } = record.delegation;
  const text = readEditableJson(ownSettings, "lenient");
  if (text === undefined || parseDocument(text, "lenient").delegation !== wrote) return [];
  const after = over === undefined ? removeValue(text, ["delegation"]) : setValue(text, ["delegation"], over);
  const summary = `put delegation back as it was in ${ownSettings}`;
  return fileSteps(summary, ownSettings, text, unlessSpent(ownSettings, after, record));
}

function otherInstalls({ project, hostSettings }: Site): Scope[] {
  return SCOPES.filter((scope) => {
    const path = hostSettingsFile(scope, project);
    try {
      return path !== hostSettings && isWired(readTextIfPresent(path) ?? "");
    } catch {
      // Claude Code runs no hook from a file that cannot be read.
      return false;
    }
  });
}

function planScout(site: Site, others: Scope[]): Plan {
  const text = readTextIfPresent(site.scout);
  const isShared = others.some((scope) => scoutFile(scope, site.project) === site.scout);
  if (text === undefined || isShared) return { steps: [], advice: [] };
  if (!isOwnScout(text)) return { steps: [], advice: [`${site.scout} has changes of yours, so it stays.`] };
  return { steps: fileSteps(`delete the scout agent, ${site.scout}`, site.scout, text), advice: [] };
}

function tidy(site: Site, { found }: InstallRecord): void {
  const { servers } = site;
  // `claude mcp remove` leaves the file that `claude mcp add` made.
  if (
    servers && !found.includes(servers) &&
    readTextIfPresent(servers)?.replace(/\s/g, "") === '{"mcpServers":{}}'
  ) {
    rmSync(servers);
  }
  writeInstallRecord(site.hostSettings);
  for (const folder of foldersOf(site)) if (!found.includes(folder)) removeIfEmpty(folder);
}

export function planUninstall(site: Site): Plan {
  const text = readEditableJson(site.hostSettings, "strict") ?? "";
  const recorded = readInstallRecord(site.hostSettings);
  const record = recorded ?? { found: [] };
  const wasInstalled = recorded !== undefined || isWired(text);
  const others = otherInstalls(site);
  const scout = planScout(site, others);
  const server = planDeregistration(site);
  return {
    steps: [
      ...wasInstalled ? settingsSteps(site, text, record) : [],
      ...scout.steps,
      ...delegationSteps(site, record),
      ...server.steps,
    ],
    advice: [
      ...scout.advice,
      ...server.advice,
      ...others.map((scope) =>
        `automode is still installed at ${scope} scope: \`automode uninstall --scope ${scope}\`.`
      ),
    ],
    after: wasInstalled ? () => tidy(site, record) : undefined,
  };
}
