/** Other people's hooks on Read. One may redirect, redact or refuse it, and an outline or an extract would undo that. */

import { resolve } from "node:path";
import { type ConfiguredHook, hooksIn, matchesTool } from "./config.ts";
import { flagValues } from "../host_process.ts";
import { ownHookName } from "./own_hooks.ts";
import { pluginHooks } from "./plugins.ts";
import { readHostSettings } from "../settings/files.ts";

export interface ReadHook {
  event: string;
  /** Its command, or its type when it has none. For showing to the person: it is never stored. */
  label: string;
  /** The settings file or the plugin. */
  source: string;
}

/** An `if` on Read counts whatever its pattern: only Claude Code can say what a rule matches. */
function conditionMayHold({ if: rule }: ConfiguredHook): boolean {
  const tool = /^\w+(?=\(|$)/.exec(rule?.trim() ?? "")?.[0];
  return tool === undefined || tool === "Read";
}

function mayChangeRead(hook: ConfiguredHook): boolean {
  return (hook.event === "PreToolUse" || hook.event === "PostToolUse") &&
    hook.async !== true && hook.asyncRewake !== true &&
    matchesTool(hook.matcher, "Read") && conditionMayHold(hook) && ownHookName(hook) === undefined;
}

/** `hostArgs` are the running Claude Code's arguments, where they can be seen. */
export function otherReadHooks(project: string, hostArgs: string[] = []): ReadHook[] {
  const sources = readHostSettings(project, flagValues(hostArgs, "--settings"));
  const pluginFolders = flagValues(hostArgs, "--plugin-dir").map((folder) => resolve(project, folder));
  const blocks = [
    ...sources.map(({ path, settings }) => ({ source: path, hooks: hooksIn(settings.hooks) })),
    ...pluginHooks(sources, pluginFolders).map(({ plugin, hooks }) => ({
      source: `plugin ${plugin}`,
      hooks,
    })),
  ];
  return blocks.flatMap(({ source, hooks }) =>
    hooks.filter(mayChangeRead).map(({ event, command, args = [], type }) => ({
      event,
      label: command === undefined ? `${type} hook` : [command, ...args].join(" "),
      source,
    }))
  );
}
