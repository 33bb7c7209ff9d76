/** One main conversation, with all that the parts of the report need to know of it. */

import type { Call } from "../../claude/transcripts/transcript.ts";
import type { GateInput } from "./gate_replay.ts";
import type { Chain } from "./guard_replay.ts";
import type { ContextCost } from "../cost/context_cost.ts";

export interface Conversation extends GateInput {
  calls: Call[];
  chains: Chain[];
  contextCost: ContextCost;
  /** Whether the call is in the period, and no other file has had it counted. */
  counts(call: Call): boolean;
}
