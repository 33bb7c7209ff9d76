/** One prompt to a child `claude`, and the model's first reply to it. */

import * as z from "zod/mini";
import type { ChildClaude } from "./child_process.ts";
import { addUsage, type ModelReply, NO_TOKENS } from "./model_reply.ts";

const optionalText = z.nullish(z.string());
const usage = z.optional(z.unknown());

const messageSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("stream_event"),
    event: z.object({
      message: z.optional(z.object({ model: optionalText, usage })),
      delta: z.optional(z.object({ stop_reason: optionalText })),
      usage,
    }),
  }),
  z.object({
    type: z.literal("assistant"),
    error: optionalText,
    message: z.object({ model: optionalText, stop_reason: optionalText, usage }),
  }),
  z.object({ type: z.literal("user") }),
  z.object({
    type: z.literal("result"),
    is_error: z.boolean(),
    result: optionalText,
    stop_reason: optionalText,
    api_error_status: z.nullish(z.number()),
    usage,
  }),
]);

type Message = z.infer<typeof messageSchema>;

/** The request got no reply. `status` is the HTTP status, if one came. */
export interface ChildFailure {
  message: string;
  status?: number;
  isAuthentication: boolean;
}

function withProgress(reply: ModelReply, message: Message): ModelReply {
  const isStream = message.type === "stream_event";
  const whole = isStream ? message.event.message : message.type === "assistant" ? message.message : undefined;
  const ending = isStream ? message.event.delta : message.type === "assistant" ? message.message : undefined;
  return {
    ...reply,
    model: whole?.model ?? reply.model,
    stopReason: ending?.stop_reason ?? reply.stopReason,
    tokens: addUsage(reply.tokens, whole?.usage ?? (isStream ? message.event.usage : undefined)),
  };
}

/**
 * After a reply that was cut, refused or empty, Claude Code sends the files again with a prompt of its own, and
 * its result holds only the last part. So this returns at the first sign of that, for the caller to end the child.
 */
export async function promptChild(
  child: ChildClaude,
  prompt: string,
  model: string,
): Promise<ModelReply | ChildFailure> {
  // `client_composed` keeps `@path` from being expanded, whatever the environment says.
  child.send({ type: "user", client_composed: true, message: { role: "user", content: prompt } });
  let reply: ModelReply = { text: "", stopReason: undefined, model, tokens: NO_TOKENS };
  let error: string | undefined;
  for (;;) {
    const message = messageSchema.safeParse(await child.receive()).data;
    if (!message) continue;
    if (message.type === "result") {
      const text = message.result ?? "";
      const stopReason = message.stop_reason ?? reply.stopReason;
      if (!message.is_error) {
        return { ...reply, text, stopReason, tokens: addUsage(reply.tokens, message.usage) };
      }
      const status = message.api_error_status ?? undefined;
      return { message: text, status, isAuthentication: error === "authentication_failed" };
    }
    if (message.type === "assistant" && message.error) error = message.error;
    else reply = withProgress(reply, message);
    if (message.type === "user" || (reply.stopReason ?? "end_turn") !== "end_turn") return reply;
  }
}
