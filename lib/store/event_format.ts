/** The format of `events.jsonl`. Types and fields may be added; none may change its meaning. */

import * as z from "zod/mini";

const optionalText = z.optional(z.string());
/** `toolUseId` ties an event to its call in the transcript. `shadow` marks what would only have been done. */
const call = { toolUseId: optionalText, shadow: z.optional(z.boolean()) };
const read = { ...call, task: z.number(), path: z.string(), bytes: z.number() };

export const eventSchema = z.discriminatedUnion("type", [
  // The call is the last of the batch that earned the note.
  z.object({ type: z.literal("note"), ...call, count: z.number() }),
  z.object({ type: z.literal("stop"), ...read }),
  // The stop's second step: Claude Code allowed the Read, and `textBytes` of stop text went in its place.
  z.object({ type: z.literal("stop-sent"), ...read, textBytes: z.number(), outline: z.boolean() }),
  z.object({ type: z.literal("stand-aside"), ...read, reason: z.string(), detail: optionalText }),
  z.object({ type: z.enum(["second-read", "range-read"]), ...read, stopId: optionalText }),
  // The second step died, and the model was told to repeat the Read.
  z.object({ type: z.literal("stop-failed"), ...call, path: z.string() }),
  z.object({ type: z.literal("write-held"), ...call, path: z.string() }),
  // An Explore call that named no model was given this one.
  z.object({ type: z.literal("explore"), ...call, model: z.string() }),
  z.object({
    type: z.literal("extract"),
    ...call,
    /** `ok`, or the reason code of the refusal or failure. */
    outcome: z.string(),
    /** Real paths, where they were resolved. */
    files: z.array(z.string()),
    bytes: z.number(),
    backend: optionalText,
    model: optionalText,
    tokens: z.object({
      input: z.number(),
      output: z.number(),
      cacheRead: z.number(),
      cacheWrite: z.number(),
    }),
    kept: z.number(),
    dropped: z.number(),
    ms: z.number(),
  }),
]);

export const recordSchema = z.intersection(z.object({ v: z.number(), at: z.string() }), eventSchema);

export type StoreEvent = z.infer<typeof eventSchema>;
/** An event as stored: with the format's version, and its time in ISO 8601. */
export type EventRecord = z.infer<typeof recordSchema>;
