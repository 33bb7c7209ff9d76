/** Schemas for a transcript's fields. Their types vary between versions, so a wrong one counts as absent. */

import * as z from "zod";

export function lenient<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.catch(z.optional(schema), undefined);
}

export const text = lenient(z.string());
export const flag = lenient(z.boolean());
export const count = lenient(z.number().check(z.gte(0)));

const block = z.object({
  type: text,
  text,
  id: text,
  name: text,
  input: z.optional(z.unknown()),
  tool_use_id: text,
  content: z.optional(z.unknown()),
  is_error: flag,
});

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
