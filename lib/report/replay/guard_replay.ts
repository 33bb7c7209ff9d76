/** The guard's chains in a conversation. */

import type { Request } from "../../claude/transcripts/transcript.ts";
import { DEFAULT_SETTINGS } from "../../config/settings.ts";
import { type Chain, Replay } from "./replay.ts";

export type { Chain };

export function chainsOf(requests: Request[], every: number): Chain[] {
  const folders = { project: [], root: [] };
  return new Replay({ requests, folders, subagentEdits: [] }, DEFAULT_SETTINGS).chainsAt(every);
}
