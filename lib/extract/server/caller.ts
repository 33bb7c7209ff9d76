/** Who is calling, and what can vouch for a file on their behalf. */

import { isAbsolute } from "node:path";
import { type Host, hostOnPath, runningHost } from "../../claude/child/host.ts";
import { argumentsOf, flagValues } from "../../claude/host_process.ts";
import { projectFolder, transcriptsFolder } from "../../claude/locations.ts";
import { otherReadHooks } from "../../claude/hooks/read_hooks.ts";
import { readHostSettings, type SettingsSource } from "../../claude/settings/files.ts";
import { expectsManagedRules, unsharedSetting, untrustedSetting } from "../../claude/child/stand_in.ts";
import type { SessionSettings } from "../../config/settings.ts";
import { receiptsOf } from "../../gate/receipts.ts";
import type { FileIdentity } from "../../system/file_identity.ts";
import type { State } from "../../store/state_format.ts";
import { Store } from "../../store/store.ts";
import { takeTicket, type Ticket } from "../../store/tickets.ts";
import { pathWithin } from "../../system/file_facts.ts";
import { curable, Failure } from "../failure.ts";

export interface Caller {
  settings: SessionSettings;
  /** Where relative paths start. */
  cwd: string;
  receipts: FileIdentity[];
  /** Why a child `claude` cannot speak for this caller, if it cannot. */
  doubt?: string;
  /** A child that lists no managed rule is then not believed. */
  hasManagedRules: boolean;
  project: string;
  child: () => Host;
}

export function claimTicket(toolUseId: string | undefined): Ticket {
  const ticket = toolUseId === undefined ? undefined : takeTicket({ hostPid: process.ppid, toolUseId });
  if (ticket) return ticket;
  const cause = "automode's gate hook left no ticket for this call, so its permissions cannot be checked";
  throw curable("no-ticket", cause, "Have the user run `automode doctor`");
}

/** Another hook may redirect, redact or refuse a Read, and neither a receipt nor a child would show it. */
function refuseOtherHooks(settings: SessionSettings, project: string, args?: string[]): void {
  if (settings.otherHooksOnlyObserve) return;
  if (otherReadHooks(project, args).length === 0) return;
  const cause = "another hook runs on Read";
  throw new Failure(
    "other-hook",
    `${cause}, which extract would bypass (see automode's otherHooksOnlyObserve)`,
  );
}

function doubtFromSession(
  { agentId, agentType, cwd, project, storeFolder }: Ticket,
  state: State,
): string | undefined {
  if (state.settings.extractRequiresRead) return "extractRequiresRead is set";
  if (agentId !== undefined) return "a subagent has permissions of its own";
  // A resumed session takes up its `--agent` again without the flag.
  if (agentType !== undefined) return "the session's agent has permissions of its own";
  // Relative rules match from the new folder too.
  if (cwd !== project || project !== projectFolder()) return "the working directory has changed";
  if (state.gate.readRefused) return "a Read was refused earlier in this session";
  const isElsewhere = isAbsolute(pathWithin(transcriptsFolder(), storeFolder));
  return isElsewhere ? "this server has another config folder than the session" : undefined;
}

function doubtFromHost({ unsharedFlag: flag }: Host, sources: SettingsSource[]): string | undefined {
  if (flag) return `Claude Code was started with ${flag}, which may bring rules of its own`;
  const setting = unsharedSetting(sources);
  return setting && `the setting ${setting} may change which rules apply`;
}

export function sessionCaller(ticket: Ticket): Caller {
  const state = new Store(ticket.storeFolder).read();
  if (!state) throw new Failure("no-state", "automode's record of this session is missing or damaged");
  const { settings, gate } = state;
  if (settings.delegation !== "on") {
    throw new Failure("delegation-off", "delegation is not on in this session");
  }
  const { project, cwd } = ticket;
  const flags = argumentsOf(process.ppid);
  const host = runningHost(process.ppid, project);
  refuseOtherHooks(settings, project, flags);
  const sources = readHostSettings(project, flagValues(flags ?? [], "--settings"));
  return {
    settings,
    cwd,
    receipts: receiptsOf(gate, ticket.agentId),
    doubt: doubtFromSession(ticket, state) ?? doubtFromHost(host, sources),
    hasManagedRules: expectsManagedRules(sources),
    project,
    child: () => host,
  };
}

/** Another MCP client has no session and so no receipts: Claude Code's rules for the folder decide. */
export function otherCaller(settings: SessionSettings): Caller {
  const project = projectFolder();
  if (settings.extractRequiresRead) {
    throw new Failure(
      "needs-read",
      "extractRequiresRead is set, which only a Read in Claude Code can satisfy",
    );
  }
  refuseOtherHooks(settings, project);
  const sources = readHostSettings(project);
  const setting = untrustedSetting(project, sources);
  if (setting) {
    const cause = `this folder's Claude Code settings set ${setting}, and the folder is not trusted`;
    throw curable("untrusted", cause, "Have the user start `claude` here once and trust it");
  }
  const hasManagedRules = expectsManagedRules(sources);
  return { settings, cwd: project, receipts: [], hasManagedRules, project, child: () => hostOnPath(project) };
}
