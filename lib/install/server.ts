/** Registering the extract server, through `claude mcp`. */

import { registeredServer } from "../claude/settings/mcp_servers.ts";
import { SERVER_NAME } from "../claude/tools.ts";
import { findProgram } from "../system/programs.ts";
import { runProgram, shellLine } from "../system/run.ts";
import { type Invocation, subcommandOf } from "../system/self.ts";
import type { Plan, Site } from "./plan.ts";

const SERVER_SUBCOMMAND = "extract-server";
const CLAUDE_DEADLINE_MS = 30_000;

export function isOwnServer(server: Invocation): boolean {
  return subcommandOf(server) === SERVER_SUBCOMMAND;
}

interface Commands {
  run: string[][];
  /** The same for a person to type, where that is simpler. */
  typed?: string[][];
}

/** Without `claude`, the commands are left to the person. */
function planCommands({ project }: Site, summary: string, { run, typed = run }: Commands): Plan {
  if (run.length === 0) return { steps: [], advice: [] };
  const claude = findProgram("claude");
  const byHand = typed.map((args) => shellLine(["claude", ...args])).join(" && ");
  if (!claude) return { steps: [], advice: [`\`claude\` is not on PATH. To ${summary}, run: ${byHand}`] };
  const perform = async (): Promise<void> => {
    for (const args of run) {
      const { ok, output } = await runProgram({ command: claude, args }, {
        cwd: project,
        timeoutMs: CLAUDE_DEADLINE_MS,
      });
      if (!ok) {
        throw new Error(`could not ${summary} (${output}). The rest is done; to finish, run: ${byHand}`);
      }
    }
  };
  return { steps: [{ summary, perform }], advice: [] };
}

function mcp(action: string, { scope }: Site, ...rest: string[]): string[] {
  return ["mcp", action, "--scope", scope, SERVER_NAME, ...rest];
}

export function planRegistration(site: Site, { command, args: leading }: Invocation): Plan {
  const args = [...leading, SERVER_SUBCOMMAND];
  const present = registeredServer(SERVER_NAME, site.scope, site.project);
  if (present?.command === command && `${present.args}` === `${args}`) return { steps: [], advice: [] };
  const removal = present ? [mcp("remove", site)] : [];
  // Without `alwaysLoad`, which only the JSON form can set, a session's first request does not wait for the server.
  const entry = JSON.stringify({ type: "stdio", command, args, alwaysLoad: true });
  return planCommands(site, `register the MCP server "${SERVER_NAME}" at ${site.scope} scope`, {
    run: [...removal, mcp("add-json", site, entry)],
    typed: [...removal, mcp("add", site, "--", command, ...args)],
  });
}

export function planDeregistration(site: Site): Plan {
  const present = registeredServer(SERVER_NAME, site.scope, site.project);
  const run = present && isOwnServer(present) ? [mcp("remove", site)] : [];
  return planCommands(site, `remove the MCP server "${SERVER_NAME}" from ${site.scope} scope`, { run });
}
