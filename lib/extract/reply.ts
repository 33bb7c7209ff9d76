/** The JSON in the model's reply. */

import * as z from "zod/mini";
import { parseJson } from "../system/json.ts";

const lineNumber = z.coerce.number().check(z.gte(1));
const findingSchema = z.object({
  claim: z.string(),
  path: z.string(),
  startLine: lineNumber,
  endLine: z.nullish(lineNumber),
  quote: z.string(),
});
const replySchema = z.object({
  findings: z.array(z.unknown()),
  missing: z.catch(z.array(z.unknown()), []),
});

export type Finding = z.infer<typeof findingSchema>;

export interface Reply {
  findings: Finding[];
  /** How many findings lacked a field. One bad finding does not spoil the others. */
  malformed: number;
  missing: string[];
}

function closedObject(properties: Record<string, object>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

const TEXT = { type: "string" };
const LINE = { type: "integer" };

/** For the API's structured output, which takes only closed objects and no bounds on numbers. */
export const REPLY_FORMAT: Record<string, unknown> = closedObject({
  findings: {
    type: "array",
    items: closedObject({ claim: TEXT, path: TEXT, startLine: LINE, endLine: LINE, quote: TEXT }),
  },
  missing: { type: "array", items: TEXT },
});

/** The text from the brace at `start` to the one that closes it, or nothing. */
function objectAt(text: string, start: number): string {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[{}]/gs)) {
    if (token === "{") depth++;
    if (token === "}" && --depth === 0) return text.slice(start, start + index + 1);
  }
  return "";
}

/** Prose and code fences are passed over. Of several replies the last counts, as a model may correct itself. */
export function parseReply(text: string): Reply | undefined {
  // A brace within a JSON string is followed by an escaped quote, so it is no candidate.
  for (const { index } of [...text.matchAll(/\{\s*"\w/g)].reverse()) {
    const reply = replySchema.safeParse(parseJson(objectAt(text, index))).data;
    if (!reply) continue;
    const findings = reply.findings.flatMap((finding) => findingSchema.safeParse(finding).data ?? []);
    const missing = reply.missing.filter((item) => typeof item === "string");
    return { findings, malformed: reply.findings.length - findings.length, missing };
  }
  return undefined;
}
