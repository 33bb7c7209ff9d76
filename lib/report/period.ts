/** The period that `--since` sets. */

const HOUR = 3_600_000;
const UNITS: Record<string, number> = { h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR };

/** Midnight by the person's own clock. NaN for a day that no calendar has. */
function startOfDay(day: string): number {
  const isReal = new Date(day).toJSON()?.startsWith(day);
  return isReal ? new Date(`${day}T00:00`).getTime() : NaN;
}

/** The start of the period, in milliseconds since the epoch; undefined for all time. */
export function parseSince(value: string, now: number): number | undefined {
  const text = value.trim().toLowerCase();
  if (text === "all") return undefined;
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)([hdw])$/.exec(text) ?? [];
  const start = /^\d{4}-\d\d-\d\d$/.test(text)
    ? startOfDay(text)
    : now - Number(count) * (UNITS[unit] ?? NaN);
  if (start < now) return Math.max(0, Math.floor(start));
  throw new Error(
    `--since cannot be "${value}". Use a span such as 12h, 30d or 8w, a past date as YYYY-MM-DD, or all.`,
  );
}

/** What has no time (NaN) is taken in. */
export function isInPeriod(time: number, since = -Infinity): boolean {
  return !(time < since);
}
