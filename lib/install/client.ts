/** What `install` and `doctor` ask the `claude` on PATH: its version, and its set-up in a folder. */

import { tmpdir } from "node:os";
import { hostOnPath } from "../claude/child/host.ts";
import { ChildError } from "../claude/child/process.ts";
import { askSetup, type Setup } from "../claude/child/setup.ts";
import { findProgram } from "../system/programs.ts";
import { runProgram } from "../system/run.ts";

/** The oldest Claude Code that each part has been seen to work in. */
export const OLDEST = {
  /** The one before drops a hook's `args`. Older ones ignore a settings file with an event that they do not know. */
  guard: "2.1.139",
  /** It must list its hooks before a read is stopped. */
  gate: "2.1.278",
  mod: "2.1.331",
} as const;

const VERSION_TIMEOUT_MS = 20_000;

export interface Client {
  program?: string;
  version?: string;
  setup?: Setup;
  /** Why there is no `setup`. */
  silence?: string;
}

/** False when the version is unknown. */
export function isTooOld({ version }: Client, part: keyof typeof OLDEST): boolean {
  return version !== undefined && version.localeCompare(OLDEST[part], "en", { numeric: true }) < 0;
}

/** Makes no model request, and runs none of the person's hooks. `model` is as for `askSetup`. */
export async function askClient(project: string, model?: string): Promise<Client> {
  const program = findProgram("claude");
  if (!program) return { silence: "`claude` is not on PATH" };
  const { stdout, output } = await runProgram({ command: program, args: ["--version"] }, {
    cwd: tmpdir(),
    timeoutMs: VERSION_TIMEOUT_MS,
  });
  const client = { program, version: /\d+\.\d+\.\d+/.exec(stdout)?.[0] };
  if (!client.version) return { program, silence: `${program} gave no version (${output})` };
  if (isTooOld(client, "guard")) return { ...client, silence: "it is too old" };
  try {
    return { ...client, setup: await askSetup(hostOnPath(project), { model }) };
  } catch (error) {
    if (error instanceof ChildError) return { ...client, silence: error.message.replace(/\.$/, "") };
    throw error;
  }
}
