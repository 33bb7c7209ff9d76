/** Registering the extract server, through `claude mcp`. */

import { registeredServer } from "../claude/mcp_config.ts";
import { SERVER_NAME } from "../claude/tools.ts";
import { findProgram } from "../system/programs.ts";
import { runProgram, shellLine } from "../system/run.ts";
import { type Invocation, subcommandOf } from "../system/self.ts";
import type { Plan, Site } from "./plan.ts";

export const SERVER_SUBCOMMAND = "extract-server";
const CLAUDE_DEADLINE_MS = 30_000;

export function isOwnServer(server: Invocation): boolean {
  return subcommandOf(server) === SERVER_SUBCOMMAND;
}

/** Without `claude`, the commands are left to the person. */
function planCommands({ project }: Site, summary: string, commands: string[][]): Plan {
  const claude = findProgram("claude");
  const byHand = commands.map((args) => shellLine(["claude", ...args])).join(" && ");
  if (commands.length === 0) return { steps: [], advice: [] };
  if (!claude) return { steps: [], advice: [`\`claude\` is not on PATH. To ${summary}, run: ${byHand}`] };
  const perform = async (): Promise<void> => {
    for (const args of commands) {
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

function removal({ scope }: Site): string[] {
  return ["mcp", "remove", "--scope", scope, SERVER_NAME];
}

export function planRegistration(site: Site, self: Invocation): Plan {
  const wanted = [self.command, ...self.args, SERVER_SUBCOMMAND];
  const present = registeredServer(SERVER_NAME, site.scope, site.project);
  const isCurrent = present && `${[present.command, ...present.args]}` === `${wanted}`;
  const addition = ["mcp", "add", "--scope", site.scope, SERVER_NAME, "--", ...wanted];
  const commands = isCurrent ? [] : present ? [removal(site), addition] : [addition];
  return planCommands(site, `register the MCP server "${SERVER_NAME}" at ${site.scope} scope`, commands);
}

export function planDeregistration(site: Site): Plan {
  const present = registeredServer(SERVER_NAME, site.scope, site.project);
  const commands = present && isOwnServer(present) ? [removal(site)] : [];
  return planCommands(site, `remove the MCP server "${SERVER_NAME}" from ${site.scope} scope`, commands);
}
