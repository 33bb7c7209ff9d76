/** A limit on work, which a busy machine does not use up. */

import process from "node:process";

function processorMilliseconds(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/**
 * Returns a test of whether this thread has worked for `milliseconds` since now. Time spent waiting for a core does
 * not count, so thirty outlines at once give what one alone gives.
 */
export function allowance(milliseconds: number): () => boolean {
  const limit = processorMilliseconds() + milliseconds;
  // The clock is far cheaper to read, and work cannot outrun it.
  let earliest = performance.now() + milliseconds;
  return () => {
    if (performance.now() < earliest) return false;
    const left = limit - processorMilliseconds();
    earliest = performance.now() + left;
    return left <= 0;
  };
}
