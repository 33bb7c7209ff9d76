/** The shapes of a hook's input. The build precompiles this module: see `scripts/build/schemas.ts` for its limits. */

import * as z from "zod/mini";

const text = z.string();
const optionalText = z.nullish(text);
const anything = z.optional(z.unknown());
const callFields = {
  tool_name: optionalText,
  tool_input: anything,
  tool_use_id: optionalText,
  tool_response: anything,
};

export const eventSchema = z.object({
  hook_event_name: text,
  session_id: text,
  transcript_path: text,
  cwd: optionalText,
  prompt_id: optionalText,
  agent_id: optionalText,
  agent_type: optionalText,
  source: optionalText,
  prompt: optionalText,
  is_interrupt: anything,
  tool_calls: z.optional(z.array(z.object(callFields))),
  ...callFields,
});

/** A batch and a transcript hold input as the model wrote it, so any field may have any type. */
export const toolInputSchema = z.object({
  file_path: anything,
  notebook_path: anything,
  command: anything,
  offset: anything,
  limit: anything,
  allow_large: anything,
  run_in_background: anything,
});
