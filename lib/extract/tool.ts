/** The tool as the main model sees it. Every request carries this, so it is kept under 800 bytes. */

import * as z from "zod/mini";
import { curable } from "./failure.ts";

const MAX_PATHS = 8;
const MAX_QUESTION_LENGTH = 8000;

export const TOOL_DESCRIPTION =
  "Ask a cheap model (Haiku) a specific question about text files instead of reading them. Returns short " +
  "findings, each with a quote and line numbers checked against the file. Best for large files; at most " +
  "200 KB a call. To edit or review code, use Read.";

/** As JSON Schema. */
export const TOOL_INPUT = {
  type: "object",
  properties: {
    paths: {
      minItems: 1,
      maxItems: MAX_PATHS,
      type: "array",
      items: { type: "string" },
      description: "Files; each may end in :START-END (lines)",
    },
    question: { type: "string", minLength: 1, maxLength: MAX_QUESTION_LENGTH },
  },
  required: ["paths", "question"],
};

const inputSchema = z.object({
  paths: z.array(z.string()).check(z.minLength(1), z.maxLength(MAX_PATHS)),
  question: z.string().check(z.trim(), z.minLength(1), z.maxLength(MAX_QUESTION_LENGTH)),
});

export function parseInput(input: unknown): z.infer<typeof inputSchema> {
  const { data } = inputSchema.safeParse(input);
  if (data) return data;
  const cure =
    `Give paths (a list of 1 to ${MAX_PATHS}) and a question (up to ${MAX_QUESTION_LENGTH} characters)`;
  throw curable("bad-input", "the arguments are not valid", cure);
}
