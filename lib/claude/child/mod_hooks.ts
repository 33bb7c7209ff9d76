/** Asking Claude Code what a mod listens to. `plugin validate` reads the mod's source, and does not run it. */

import { execFile } from "node:child_process";
import * as z from "zod/mini";
import { parseJson } from "../../system/json.ts";
import { matchesTool } from "../hooks/config.ts";
import type { Host } from "./host.ts";
import { ChildError } from "./process.ts";
import type { Plugin } from "./setup.ts";

/** These never see a file's text on its way to a model. Any other may, including those that a later release adds. */
const FAR_FROM_READ =
  /^((ui|command|config|theme|audio|clock|attribution)\..*|session\.(start|end|attach|detach|measure)|turn\.(start|complete|abort)|prompt\.(submit|edit|change|fill|paint|suggest|autocomplete)|tool\.(describe|offer)|agent\.(offer|spawn))$/;
const ON_TOOLS = /^tool\.(call|run|check|judge)$/;

const exactSchema = z.object({ is: z.string() });
const toolsSchema = z.object({
  has: z.object({ tool: z.union([exactSchema, z.object({ anyOf: z.array(exactSchema) })]) }),
});
const hookSchema = z.object({ pattern: z.string(), matcher: z.optional(z.unknown()) });
const partSchema = z.object({
  modules: z._default(z.array(z.object({ hooks: z.array(hookSchema) })), []),
});
const reportSchema = z.object({
  manifest: z.nullish(partSchema),
  contents: z.array(partSchema),
  provides: z.optional(z.object({ modules: z.array(z.unknown()) })),
});

/** A matcher that is computed, or is a regular expression, may take in Read. */
function mayHearRead({ pattern, matcher }: z.infer<typeof hookSchema>): boolean {
  if (!ON_TOOLS.test(pattern)) return !FAR_FROM_READ.test(pattern);
  const tool = toolsSchema.safeParse(matcher).data?.has.tool;
  return !tool || ("is" in tool ? [tool] : tool.anyOf).some(({ is }) => matchesTool(is, "Read"));
}

/** It exits with 1 for a plugin that has errors, and still prints the report. */
function validate({ program, cwd }: Host, path: string, signal: AbortSignal): Promise<string> {
  const options = { cwd, signal, windowsHide: true, maxBuffer: 1 << 24 };
  return new Promise((resolve) => {
    execFile(program, ["plugin", "validate", "--json", path], options, (_, stdout) => resolve(stdout));
  });
}

/** True unless Claude Code shows that the plugin has no mod, or one that cannot hear a Read. */
export async function mayHaveModOnRead(host: Host, plugin: Plugin, signal: AbortSignal): Promise<boolean> {
  if (plugin.hasMod === false) return false;
  const report = reportSchema.safeParse(parseJson(await validate(host, plugin.path, signal))).data;
  if (signal.aborted) throw new ChildError("it did not answer in time");
  if (!report) return true;
  const modules = [report.manifest ?? [], report.contents].flat().flatMap((part) => part.modules);
  const expected = Math.max(report.provides?.modules.length ?? 0, plugin.hasMod ? 1 : 0);
  return modules.length < expected || modules.some(({ hooks }) => hooks.some(mayHearRead));
}
