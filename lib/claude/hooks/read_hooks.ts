/** Other people's hooks on Read. One may redirect, redact or refuse it, and an outline or an extract would undo that. */

import { mayHaveModOnRead } from "../child/mod_hooks.ts";
import { ChildError } from "../child/process.ts";
import type { Setup } from "../child/setup.ts";
import { hasUnloadedPolicy } from "../child/stand_in.ts";
import { SERVER_NAME } from "../tools.ts";
import { type Handler, matchesTool } from "./config.ts";
import { hookNames, pluginNames } from "./hook_names.ts";
import { ownHookName } from "./own_hooks.ts";

const MODS_TIMEOUT_MS = 20_000;

export interface OtherHook {
  /** One plain word, with none of a command's arguments. `observingHooks` takes it. */
  name: string;
  /** Where it comes from, for a person. */
  source: string;
}

/** The person's word on which hooks only watch. */
export interface HookTrust {
  otherHooksOnlyObserve: boolean;
  observingHooks: string[];
}

/** An `if` on Read counts whatever its pattern: only Claude Code can say what a rule matches. */
function conditionMayHold({ if: rule }: Handler): boolean {
  const tool = /^\w+(?=\(|$)/.exec(rule?.trim() ?? "")?.[0];
  return tool === undefined || tool === "Read";
}

function mayChangeRead(hook: Handler): boolean {
  return (hook.event === "PreToolUse" || hook.event === "PostToolUse") &&
    hook.async !== true && hook.asyncRewake !== true &&
    matchesTool(hook.matcher, "Read") && conditionMayHold(hook) &&
    ownHookName(hook) === undefined;
}

/**
 * The hooks and mods on Read that are neither automode's nor trusted. It starts `claude` again only for another's
 * mod. Throws a `ChildError` when Claude Code cannot say.
 */
export async function otherHooksOnRead(
  setup: Setup,
  trust: HookTrust,
  signal: AbortSignal = AbortSignal.timeout(MODS_TIMEOUT_MS),
): Promise<OtherHook[]> {
  if (trust.otherHooksOnlyObserve) return [];
  if (setup.hookPolicy.policyUnreadable) throw new ChildError("the managed settings cannot be read");
  if (hasUnloadedPolicy(setup.settings, ["hooks", "enabledPlugins"])) {
    throw new ChildError("a child is not given the organisation's settings");
  }
  const isTrusted = (names: string[]): boolean => trust.observingHooks.some((name) => names.includes(name));
  const hooks = setup.hooks.filter((hook) => hook.isInForce && mayChangeRead(hook)).map((hook) => ({
    names: hookNames(hook),
    source: hook.plugin === undefined ? hook.sourceLabel : `plugin ${hook.plugin}`,
  }));
  const mods = await Promise.all(setup.plugins.map(async (plugin) => {
    const names = pluginNames(plugin.source);
    const counts = plugin.name !== SERVER_NAME && !isTrusted(names) &&
      await mayHaveModOnRead(setup.host, plugin, signal);
    return counts ? [{ names, source: `plugin ${plugin.source}` }] : [];
  }));
  const others = [...hooks.filter(({ names }) => !isTrusted(names)), ...mods.flat()];
  return [...new Map(others.map(({ names: [name], source }) => [name, { name, source }])).values()];
}
