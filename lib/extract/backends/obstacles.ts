/** Why a request must not be sent, as far as Claude Code's set-up shows beforehand. */

import { LOGGING_VARIABLES } from "../../claude/child/launch.ts";
import { isSwitchedOn } from "../../claude/child/login.ts";
import { strayVariable } from "../../claude/child/route.ts";
import type { Setup } from "../../claude/child/setup.ts";
import { managedSettingsIn } from "../../claude/settings/layers.ts";
import { asFields, isJsonObject, parseJson } from "../../system/json.ts";
import { curable, detail, Failure } from "../failure.ts";
import { isDearer } from "../models.ts";

/** Where policy blocks the model that was `asked` for, Claude Code silently takes another: the one `used`. */
export function modelObstacle({ models, settings }: Setup, asked: string, used: string): Failure | undefined {
  const isSame = used.includes(asked) ||
    models.some(({ value, resolvedModel }) => value === asked && resolvedModel === used);
  const extraBody = asFields(settings.effective.env).CLAUDE_CODE_EXTRA_BODY ??
    process.env.CLAUDE_CODE_EXTRA_BODY;
  const body = parseJson(String(extraBody));
  const other = !isSame || isDearer(asked, used)
    ? used
    : isJsonObject(body) && body.model !== used && body.model;
  if (!other) return undefined;
  const cause = `Claude Code would use ${detail(String(other))} in place of ${detail(asked)}`;
  return curable("model-blocked", cause, "Have the user set automode's extractModel");
}

export function routeChanged(): Failure {
  const cause = "the session's gateway or key is not the one that this server has";
  return curable("other-route", cause, "Have the user reconnect automode under /mcp");
}

/** For the `claude` back end alone. */
export function childObstacle(setup: Setup): Failure | undefined {
  const stray = strayVariable(setup);
  if (stray) return new Failure("other-route", `a child \`claude\` cannot be given the session's ${stray}`);
  const managed = asFields(managedSettingsIn(setup.settings.sources)?.env);
  const logging = LOGGING_VARIABLES.find((name) =>
    isSwitchedOn(managed[name]) || /^file:/.test(String(managed[name]))
  );
  return logging
    ? new Failure("logged", `managed settings set ${logging}, which would export the files`)
    : undefined;
}
