/** What is remembered of a task. Every hook call loads this, so it imports none of the rules. */

import type { Stage } from "./stage.ts";

export interface Task {
  /** Counts the session's tasks from 1. It is 0 before the first prompt. */
  number: number;
  /** A fingerprint of the prompt that started it. */
  promptKey?: number;
  /** Whether the session had done anything before that prompt. */
  followsWork: boolean;
  stage?: { stage: Stage; reason: string };
  /** The reason code of its first risk rating. */
  risk?: string;
  /** Real paths. The list stops growing once its length is a risk, which covers every file. */
  edited: string[];
  /** The latest failed commands, by fingerprint. */
  failures: { commandKey: number; editedSince: boolean }[];
}

export const NO_TASK: Task = { number: 0, followsWork: false, edited: [], failures: [] };
