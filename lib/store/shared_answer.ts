/** One slow question for all the hooks of a batch, which Claude Code starts at once as separate processes. */

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { errorCode } from "../system/errors.ts";
import { PRIVATE_FILE, PRIVATE_FOLDER, readJsonIfPresent, replaceFile } from "../system/files.ts";

const POLL_MS = 10;
/** Longer than any hook's question, so that a claim this old is a dead process's, whoever has its id now. */
const MAX_CLAIM_MS = 10_000;

const claimSchema = z.object({ pid: z.number(), at: z.number() });

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A race here costs at most a second question. */
function tryClaim(path: string): boolean {
  try {
    writeFileSync(path, JSON.stringify({ pid: process.pid, at: Date.now() }), {
      flag: "wx",
      mode: PRIVATE_FILE,
    });
    return true;
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    return false;
  }
}

function isClaimAlive(path: string): boolean {
  const claim = claimSchema.safeParse(readJsonIfPresent(path)).data;
  return claim !== undefined && isRunning(claim.pid) && Date.now() - claim.at < MAX_CLAIM_MS;
}

/**
 * The answer of `ask`, or that of another process which got it after this one began. The hooks of a later batch begin
 * after those of this one have ended, so they ask anew. `path` is the stem of two files.
 */
export async function sharedAnswer<T>(
  path: string,
  schema: z.ZodMiniType<T>,
  ask: () => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  const [claimFile, answerFile] = [`${path}.asking`, `${path}.answer`];
  const storedSchema = z.object({ at: z.number(), answer: schema });
  mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  for (;;) {
    const stored = storedSchema.safeParse(readJsonIfPresent(answerFile)).data;
    if (stored && stored.at >= performance.timeOrigin && stored.at <= Date.now()) return stored.answer;
    if (tryClaim(claimFile)) break;
    // The wait also gives a new claim time to be written.
    await sleep(POLL_MS, undefined, { signal });
    if (!isClaimAlive(claimFile)) rmSync(claimFile, { force: true });
  }
  try {
    const answer = await ask();
    replaceFile(answerFile, JSON.stringify({ at: Date.now(), answer }));
    return answer;
  } finally {
    rmSync(claimFile, { force: true });
  }
}
