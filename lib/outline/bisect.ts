/** Binary search over whole numbers. */

/** The smallest number from `low` for which `holds` is true, given that it stays true after that; else `high`. */
export function smallest(low: number, high: number, holds: (value: number) => boolean): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}
