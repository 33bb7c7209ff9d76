/** The `hooks` block of a settings file or a plugin. */

import * as z from "zod/mini";
import { asFields, asList } from "../../system/json.ts";

const optionalText = z.catch(z.optional(z.string()), undefined);
const groupSchema = z.object({ matcher: optionalText, hooks: z.array(z.unknown()) });
const handlerSchema = z.object({
  type: optionalText,
  command: optionalText,
  /** Present in exec form, absent in shell form. */
  args: z.catch(z.optional(z.array(z.string())), undefined),
  if: optionalText,
  /** In seconds. */
  timeout: z.catch(z.optional(z.number()), undefined),
  async: z.optional(z.unknown()),
  asyncRewake: z.optional(z.unknown()),
});

export interface ConfiguredHook extends z.infer<typeof handlerSchema> {
  event: string;
  matcher?: string;
  /** Its place in the block: `hooks[event][group].hooks[index]`. */
  group: number;
  index: number;
}

/** Wherever it is configured. */
export type Handler = Omit<ConfiguredHook, "group" | "index">;

/** Every handler in a block, passing over what is malformed. */
export function hooksIn(block: unknown): ConfiguredHook[] {
  return Object.entries(asFields(block)).flatMap(([event, groups]) =>
    asList(groups).flatMap((rawGroup, group) => {
      const { matcher, hooks = [] } = groupSchema.safeParse(rawGroup).data ?? {};
      return hooks.flatMap((rawHandler, index) => {
        const { data } = handlerSchema.safeParse(rawHandler);
        return data ? [{ ...data, event, matcher, group, index }] : [];
      });
    })
  );
}

/** Plain names and lists of them match exactly; anything else is a regular expression. */
export function matchesTool(matcher: string | undefined, tool: string): boolean {
  if (!matcher || matcher === "*") return true;
  if (/^[\w\s|,-]+$/.test(matcher)) return matcher.split(/[|,]/).some((name) => name.trim() === tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}
