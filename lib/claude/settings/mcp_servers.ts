/** The MCP servers that Claude Code has registered. Only `claude mcp` writes them: it rewrites its state file all day. */

import { join } from "node:path";
import * as z from "zod/mini";
import { readUserText } from "../../system/decoding.ts";
import { parseJson } from "../../system/json.ts";
import type { Invocation } from "../../system/self.ts";
import { projectEntries } from "./global_state.ts";
import { globalStateFile } from "../locations.ts";
import type { Scope } from "./files.ts";

const serverSchema = z.object({ command: z.optional(z.string()), args: z.optional(z.array(z.string())) });
const holderSchema = z.object({
  mcpServers: z.optional(z.record(z.string(), z.unknown())),
  disabledMcpServers: z.optional(z.array(z.unknown())),
});

type Holder = z.infer<typeof holderSchema>;

function readHolder(path: string): Holder | undefined {
  return holderSchema.safeParse(parseJson(readUserText(path) ?? "")).data;
}

function projectEntry(project: string): Holder | undefined {
  return holderSchema.safeParse(projectEntries(project)[0]).data;
}

export function projectServersFile(project: string): string {
  return join(project, ".mcp.json");
}

/** A server that is not a command, such as one over HTTP, has an empty one. */
export function registeredServer(name: string, scope: Scope, project: string): Invocation | undefined {
  const holder = scope === "local"
    ? projectEntry(project)
    : readHolder(scope === "user" ? globalStateFile() : projectServersFile(project));
  const entry = holder?.mcpServers?.[name];
  if (entry === undefined) return undefined;
  const { command = "", args = [] } = serverSchema.safeParse(entry).data ?? {};
  return { command, args };
}

/** Whether the person has switched the server off for this project, in `/mcp`. */
export function isServerSwitchedOff(name: string, project: string): boolean {
  return projectEntry(project)?.disabledMcpServers?.includes(name) ?? false;
}
