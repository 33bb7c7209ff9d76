/** The cache's lifetime: an hour makes every write dearer, and spares the rewrite after a pause. */

import { type Course, sharedContext, type Step, withCache } from "../course.ts";
import type { History } from "../history.ts";
import type { End, Lever } from "../lever.ts";
import type { Setup } from "../setup.ts";

const KEY = "promptCacheTtl";
const VARIABLE = "CLAUDE_CODE_PROMPT_CACHE_TTL";
const FORCING_VARIABLE = "FORCE_PROMPT_CACHING_5M";
const LIFETIMES = ["5m", "1h"];
const MINUTE = 60_000;

/** Across pauses of 5 to 60 minutes, real one-hour caches kept 98% of the context, and five-minute ones 3% to 17%. */
const KEPT_BY_HOUR = { worse: 0.8, better: 1 };

function readAfterPause(course: Course, previous: Step, step: Step, toHour: boolean, end: End): number {
  const { cacheRead, cacheWrite } = step.usage;
  const pause = step.time - previous.time;
  if (!(pause > 5 * MINUTE) || previous.hourShare === Number(toHour)) return cacheRead;
  if (!toHour) return end === "worse" ? 0 : Math.min(cacheRead, course.cachedPrefix);
  // Each model has a cache of its own.
  if (pause > 60 * MINUTE || step.model !== previous.model) return cacheRead;
  const kept = KEPT_BY_HOUR[end] * sharedContext(previous, step);
  return Math.min(cacheRead + cacheWrite, Math.max(cacheRead, kept));
}

function chosenIn(setup: Setup): string | undefined {
  const settings = [setup.variable(FORCING_VARIABLE) && "5m", setup.variable(VARIABLE), setup.host(KEY)];
  return settings.map(String).find((value) => LIFETIMES.includes(value));
}

/** With nothing set, Claude Code goes by how the person pays, which the latest request shows. */
function latestIn({ courses }: History): string {
  const ends = courses.flatMap(({ kind, steps }) => kind === "main" ? steps.slice(-1) : []);
  const latest = ends.reduce((a, b) => b.time > a.time ? b : a, { time: -Infinity, hourShare: 0 });
  return latest.hourShare > 0.5 ? "1h" : "5m";
}

export const cacheTtl: Lever<string> = {
  name: "cache-ttl",
  risk: "It changes no answer, but the wrong lifetime costs money if your pauses change.",
  current: ({ setup, history }) => chosenIn(setup) ?? latestIn(history),
  isAsRecorded: ({ setup }) => chosenIn(setup) === undefined,
  candidates: () => LIFETIMES,
  edits: (value) => [{ file: "host", path: [KEY], value }],
  obstacles: (setup) => setup.variablesSet(FORCING_VARIABLE, VARIABLE, "DISABLE_PROMPT_CACHING"),
  replay(course, lifetime, end): Course {
    const toHour = lifetime === "1h";
    const hourShare = Number(toHour);
    // Subagents have a setting of their own.
    if (course.kind !== "main" || course.steps.every((step) => step.hourShare === hourShare)) return course;
    const steps = course.steps.map((step, index) => {
      const { cacheRead, cacheWrite } = step.usage;
      const previous = course.steps[index - 1];
      const read = previous ? readAfterPause(course, previous, step, toHour, end) : cacheRead;
      return withCache(step, read, cacheRead + cacheWrite - read, hourShare);
    });
    return { ...course, steps };
  },
};
