/** The MCP server on stdio. It idles through most sessions, so it loads the rest at the first call. */

import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";
import manifest from "../../../deno.json" with { type: "json" };
import { ALWAYS_LOAD } from "../../claude/mcp_client.ts";
import { SERVER_NAME } from "../../claude/tools.ts";
import type { SessionSettings } from "../../config/settings.ts";
import type { ExtractCall, ExtractResult } from "./tool_call.ts";

const MAX_PATHS = 8;
const MAX_QUESTION_LENGTH = 8000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Every request of the main model carries this, so it is kept under 800 bytes. */
const TOOL = {
  description:
    "Ask a cheap model (Haiku) a specific question about text files instead of reading them. Returns short " +
    "findings, each with a quote and line numbers checked against the file. Best for large files; at most " +
    "200 KB a call. To edit or review code, use Read.",
  inputSchema: z.object({
    paths: z.array(z.string()).min(1).max(MAX_PATHS).describe("Files; each may end in :START-END (lines)"),
    question: z.string().trim().min(1).max(MAX_QUESTION_LENGTH),
  }),
  annotations: { readOnlyHint: true },
  _meta: ALWAYS_LOAD,
};

type Handler = (call: ExtractCall) => Promise<ExtractResult>;

/** With no tool and no instructions, the server adds no byte to a request. */
function newServer(handler: Handler | undefined): McpServer {
  const identity = { name: SERVER_NAME, version: manifest.version };
  const server = new McpServer(identity, { capabilities: { tools: { listChanged: false } } });
  if (!handler) return server;
  server.registerTool("extract", TOOL, async (input, { mcpReq }) => {
    const { text, isError } = await handler({ ...input, meta: mcpReq._meta, signal: mcpReq.signal });
    return { content: [{ type: "text", text }], isError };
  });
  return server;
}

function endOfService(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of SIGNALS) process.on(signal, resolve);
    // The transport pauses stdin when it gives up on the connection.
    for (const event of ["end", "close", "pause"]) process.stdin.once(event, resolve);
  });
}

/** Serves until stdin ends or a signal comes, and returns once every child is gone. */
export async function serve(settings: SessionSettings, deadlineMs?: number): Promise<void> {
  const running = new Set<Promise<ExtractResult>>();
  const handler: Handler = (call) => {
    const result = import("./tool_call.ts").then(({ extract }) => extract(call, settings, deadlineMs));
    running.add(result);
    return result.finally(() => running.delete(result));
  };
  const connection = serveStdio(() => newServer(settings.delegation === "on" ? handler : undefined));
  await endOfService();
  // This aborts the calls that are running.
  await connection.close();
  await Promise.allSettled(running);
}
