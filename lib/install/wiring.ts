/** The hook entries that `install` writes, and putting them into a settings file's text and taking them out. */

import { type ConfiguredHook, hooksIn } from "../claude/hooks/config.ts";
import { type HookName, ownHookName } from "../claude/hooks/own_hooks.ts";
import { EDIT_TOOLS, EXTRACT_TOOL } from "../claude/tools.ts";
import { parseDocument } from "../system/json_document.ts";
import { appendValue, isEmptyContainer, removeValue } from "../system/json_edit.ts";
import type { Invocation } from "../system/self.ts";

/** Covers the lock's two seconds and an outline's two. */
const TIMEOUT_SECONDS = 5;

export interface Wire {
  event: string;
  /** The tools that the entry matches; none for an event without a matcher. */
  tools: string[];
  hook: HookName;
}

export const WIRING: Wire[] = [
  { event: "SessionStart", tools: [], hook: "gate" },
  { event: "UserPromptSubmit", tools: [], hook: "guard" },
  { event: "UserPromptSubmit", tools: [], hook: "gate" },
  { event: "PreToolUse", tools: ["Read", "Write", EXTRACT_TOOL], hook: "gate" },
  { event: "PostToolUse", tools: ["Read", ...EDIT_TOOLS], hook: "gate" },
  { event: "PostToolUseFailure", tools: ["Bash", "PowerShell"], hook: "gate" },
  { event: "PostToolBatch", tools: [], hook: "guard" },
  { event: "PostToolBatch", tools: [], hook: "gate" },
];

function matcherOf({ tools }: Wire): string | undefined {
  return tools.join("|") || undefined;
}

/** An entry in shell form, or on another event or matcher, was wired by hand and is the person's. */
function installedAs(wire: Wire, text: string): ConfiguredHook[] {
  return hooksIn(parseDocument(text, "strict").hooks).filter((hook) =>
    hook.args !== undefined && hook.event === wire.event && hook.matcher === matcherOf(wire) &&
    ownHookName(hook) === wire.hook
  );
}

/** Last first, so that the places of the others hold. A group goes with its last handler. */
function withoutHooks(text: string, hooks: ConfiguredHook[]): string {
  return hooks.reduceRight((before, { event, group, index }) => {
    const groupPath = ["hooks", event, group];
    const after = removeValue(before, [...groupPath, "hooks", index]);
    return isEmptyContainer(after, [...groupPath, "hooks"]) ? removeValue(after, groupPath) : after;
  }, text);
}

export function isWired(text: string): boolean {
  return WIRING.some((wire) => installedAs(wire, text).length > 0);
}

/** An entry that is right stays as it is; one that runs another copy of automode is replaced. */
export function withWiring(text: string, self: Invocation): string {
  return WIRING.reduce((before, wire) => {
    const handler = {
      type: "command",
      command: self.command,
      args: [...self.args, wire.hook],
      timeout: TIMEOUT_SECONDS,
    };
    const present = installedAs(wire, before);
    const current = present.find(({ command, args }) =>
      command === handler.command && `${args}` === `${handler.args}`
    );
    const after = withoutHooks(before, present.filter((hook) => hook !== current));
    return current
      ? after
      : appendValue(after, ["hooks", wire.event], { matcher: matcherOf(wire), hooks: [handler] });
  }, text);
}

export function withoutWiring(text: string): string {
  return WIRING.reduce((before, wire) => withoutHooks(before, installedAs(wire, before)), text);
}
