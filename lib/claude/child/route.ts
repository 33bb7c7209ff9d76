/**
 * The variables that say where a session's requests go, and on whose account. Hooks and servers inherit them as the
 * session has them, but a child would put those of the settings files over them again.
 */

import { asFields, isJsonObject } from "../../system/json.ts";
import { launchEnvironmentOf } from "../host_process.ts";
import { managedSettingsIn } from "../settings/layers.ts";
import type { Setup } from "./setup.ts";

/** A model's name is no part of the route, and Claude Code may set one after it has started its servers. */
const ROUTE_VARIABLE =
  /^(ANTHROPIC_(?!\w*MODEL(_|$))|AWS_|AZURE_|GOOGLE_|GCLOUD_|CLOUD_ML_|VERTEX_|(HTTPS?|ALL|NO)_PROXY$|CLAUDE_CODE_(USE_(BEDROCK|MANTLE|VERTEX|FOUNDRY|GATEWAY|ANTHROPIC_)|SKIP_\w+_AUTH$|CLIENT_(CERT|KEY)|OAUTH_TOKEN))/i;
/** Claude Code may keep these from the processes that it starts. */
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|CREDENTIAL|PASSWORD|HEADERS/i;
/** Claude Code uses a token from `claude setup-token` only when it has none of these. */
const STRONGER_THAN_TOKEN = /^(ANTHROPIC_(API_KEY|AUTH_TOKEN)$|CLAUDE_CODE_USE_)/;

function routeIn(env: unknown): Record<string, string> {
  const entries = Object.entries(asFields(env));
  return Object.fromEntries(
    entries.filter(([name, value]) => ROUTE_VARIABLE.test(name) && value).map((
      [name, value],
    ) => [name, String(value)]),
  );
}

/** Equal in two processes of a session as long as its route has not changed. It gives no value away. */
export function routeDigest(): string {
  // Every hook loads this file, and `node:crypto` is slow to load.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha256").update(JSON.stringify(Object.entries(routeIn(process.env)).sort())).digest(
    "hex",
  );
}

/** What keeps a child on the running session's route, whatever the settings files say by now. */
export function routePins({ host, settings: { effective } }: Setup): Record<string, string> {
  const isOverridden = (name: string): boolean => isJsonObject(effective.env) && name in effective.env;
  const inherited = host.pid === undefined ? [] : Object.entries(routeIn(process.env));
  return Object.fromEntries(inherited.filter(([name]) => isOverridden(name)));
}

/** A variable in which a child would differ from the running session all the same. */
export function strayVariable({ host, settings }: Setup): string | undefined {
  if (host.pid === undefined) return undefined;
  const inherited = routeIn(process.env);
  const configured = routeIn(settings.effective.env);
  const managed = routeIn(managedSettingsIn(settings.sources)?.env);
  const lacks = (name: string): boolean => !(name in inherited);
  const usesToken = !Object.keys(inherited).some((name) => STRONGER_THAN_TOKEN.test(name));
  // Managed settings beat a pin.
  return Object.keys(managed).find((name) => !lacks(name) && managed[name] !== inherited[name]) ??
    Object.keys(configured).find((name) => lacks(name) && !SECRET_VARIABLE.test(name)) ??
    Object.keys(routeIn(launchEnvironmentOf(host.pid))).find((name) =>
      lacks(name) && !(isJsonObject(settings.effective.env) && name in settings.effective.env) &&
      (usesToken || !name.includes("OAUTH_TOKEN"))
    );
}
