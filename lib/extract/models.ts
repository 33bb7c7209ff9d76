/** Which model costs more, as far as its name tells. */

/** Cheapest first. Each is also Claude Code's alias for the latest of its kind. */
const FAMILIES = ["haiku", "sonnet", "opus", "fable", "mythos"];

/** -1 for a name that tells nothing, such as a gateway's own. */
function rankOf(model: string): number {
  return FAMILIES.findLastIndex((family) => model.toLowerCase().includes(family));
}

/** A variable or a setting can make the alias `haiku` mean any model. */
export function isDearer(asked: string, used: string): boolean {
  return rankOf(asked) >= 0 && rankOf(used) > rankOf(asked);
}
