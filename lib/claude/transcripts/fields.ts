/** Schemas for a transcript's fields. Their types vary between versions, so a wrong one counts as absent. */

import * as z from "zod";

export function lenient<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.catch(z.optional(schema), undefined);
}

export const text = lenient(z.string());
export const flag = lenient(z.boolean());
/** Claude Code stores usage as it came, and a gateway may have sent its numbers as text. */
export const count = lenient(z.union([z.number().gte(0), z.string().regex(/^\d+$/).transform(Number)]));

const block = z.compile(z.object({
  type: text,
  text,
  id: text,
  name: text,
  input: z.optional(z.unknown()),
  tool_use_id: text,
  content: z.optional(z.unknown()),
  is_error: flag,
}));

export type Block = z.infer<typeof block>;

/** Content is a string or a list of blocks. */
export function blocksOf(content: unknown): Block[] {
  const blocks: unknown[] = Array.isArray(content) ? content : [{ type: "text", text: content }];
  return blocks.flatMap((candidate) => block.safeParse(candidate).data ?? []);
}

export function textOf(content: unknown): string {
  return typeof content === "string"
    ? content
    : blocksOf(content).flatMap(({ text }) => text ?? []).join("\n");
}
