/** Claude Code as the client of an MCP server. Nothing here comes from a tool's arguments, which the model writes. */

type Meta = Record<string, unknown> | undefined;

/** Without this in its `_meta`, a tool is deferred behind ToolSearch. */
export const ALWAYS_LOAD = { "anthropic/alwaysLoad": true };

export function toolUseIdOf(meta: Meta): string | undefined {
  const id = meta?.["claudecode/toolUseId"];
  return typeof id === "string" ? id : undefined;
}

/** The environment tells even when a proxy has dropped `_meta`. A Bash command gets `CLAUDECODE` only. */
export function isCallFromClaudeCode(meta: Meta): boolean {
  return toolUseIdOf(meta) !== undefined || Boolean(process.env.CLAUDECODE && process.env.CLAUDE_PROJECT_DIR);
}
