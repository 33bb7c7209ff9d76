/** Whether a call of extract would work, so that a stop may offer it. */

import { routeDigest } from "../../claude/child/route.ts";
import type { Setup } from "../../claude/child/setup.ts";
import { EXTRACT_TOOL } from "../../claude/tools.ts";
import { type BackendSettings, describeBackend } from "../backends/choice.ts";
import { liveMarks } from "./presence.ts";

/** A rule names the tool, its server, or a glob for either. */
function isDenied({ permissions }: Setup): boolean {
  return permissions.rules.some(({ behavior, rule }) =>
    behavior === "deny" &&
    (rule.includes("*")
      ? EXTRACT_TOOL.startsWith(rule.replace(/\*.*/s, ""))
      : `${EXTRACT_TOOL}__`.startsWith(`${rule}__`))
  );
}

/** For a hook of the session that `setup` describes, asked about `extractModel`. */
export function wouldServe(setup: Setup, settings: BackendSettings): boolean {
  const { backend, problem } = describeBackend(settings, setup);
  return !problem && !isDenied(setup) &&
    liveMarks().some(({ ancestors, route }) =>
      ancestors.includes(setup.host.pid ?? 0) && (backend === "api" || route === routeDigest())
    );
}
