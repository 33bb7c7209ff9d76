/** The automode commands that Claude Code's settings name, and whether it is safe to try them. */

import { isAbsolute } from "node:path";
import { type ConfiguredHook, hooksIn } from "../claude/hooks/config.ts";
import { homeFolder } from "../claude/locations.ts";
import { type HookCommand, invocationOf, ownHookName } from "../claude/hooks/own_hooks.ts";
import type { SettingsSource } from "../claude/settings/files.ts";
import { pathWithin } from "../system/file_facts.ts";
import { realPathOf } from "../system/files.ts";
import { findProgram } from "../system/programs.ts";
import { type Invocation, selfInvocation } from "../system/self.ts";
import type { Patient } from "./finding.ts";

export interface InstalledHook {
  name: HookCommand;
  entry: ConfiguredHook;
  invocation: Invocation;
  source: SettingsSource;
}

/** The variables that people write a hook's path with. */
function expand(word: string, project: string): string {
  const variables: Record<string, string | undefined> = { ...process.env, CLAUDE_PROJECT_DIR: project };
  return word.replace(/^~(?=\/)/, homeFolder)
    .replace(/\$\{?(HOME|CLAUDE_\w+_DIR)\b\}?/g, (text, name: string) => variables[name] ?? text);
}

export function installedHooks({ sources, project }: Patient): InstalledHook[] {
  return sources.flatMap((source) =>
    hooksIn(source.settings.hooks).flatMap((entry) => {
      const name = ownHookName(entry);
      const { command, args } = invocationOf(entry);
      return name ? [{ name, entry, source, invocation: { command: expand(command, project), args } }] : [];
    })
  );
}

/** The folder may be a repository that nobody has trusted, and `doctor` must not run its code. */
export function isSafeToRun({ command, args }: Invocation, scope: string, project: string): boolean {
  if (scope !== "project" && scope !== "local") return true;
  const program = realPathOf(findProgram(command) ?? "") ?? "";
  const self = selfInvocation();
  if (program === realPathOf(self.command)) return `${args.slice(0, -1)}` === `${self.args}`;
  return args.length === 1 && (!isAbsolute(command) || isAbsolute(pathWithin(project, program)));
}
