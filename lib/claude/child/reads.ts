/** Asking a child `claude` for files. It applies the permission rules itself, with no model call and no login. */

import { Buffer } from "node:buffer";
import * as z from "zod/mini";
import { type ChildClaude, ChildError } from "./process.ts";

/** `read_file` hands over no more. */
const MAX_FILE_BYTES = 10_000_000;

const answerSchema = z.object({
  type: z.literal("control_response"),
  response: z.object({
    request_id: z.string(),
    response: z.optional(z.unknown()),
    error: z.optional(z.string()),
  }),
});
const ruleSchema = z.object({ behavior: z.string(), source: z.string(), rule: z.string() });
const rulesSchema = z.object({ state: z.object({ rules: z.array(ruleSchema) }) });
const fileSchema = z.object({
  contents: z.string(),
  encoding: z.optional(z.string()),
  truncated: z.optional(z.boolean()),
});

export type PermissionRule = z.infer<typeof ruleSchema>;

/** What the deny and ask rules on Read cover. `read_file` heeds only those that name paths. */
export type ReadLimits = "none" | "paths" | "whole-tool";

export interface FileBytes {
  bytes: Uint8Array;
  /** False when the file goes on beyond `bytes`. */
  isWhole: boolean;
}

async function request(
  child: ChildClaude,
  body: { subtype: string; [field: string]: unknown },
): Promise<z.infer<typeof answerSchema>["response"]> {
  const id = crypto.randomUUID();
  child.send({ type: "control_request", request_id: id, request: body });
  for (;;) {
    const answer = answerSchema.safeParse(await child.receive()).data?.response;
    if (answer?.request_id === id) return answer;
  }
}

/** A rule's tool may be a glob. Any glob whose fixed start fits is taken to mean Read. */
function limitOf({ behavior, source, rule }: PermissionRule): ReadLimits {
  // The child's own `--tools ""` is listed as rules too.
  if (behavior === "allow" || source === "toolsNarrowing") return "none";
  const [, tool = "", content = ""] = /^\s*([^(\s]*)\s*(?:\((.*)\))?/s.exec(rule) ?? [];
  if (tool.includes("*")) return "Read".startsWith(tool.slice(0, tool.indexOf("*"))) ? "whole-tool" : "none";
  if (tool !== "Read") return "none";
  // `name:value` is a rule on one of the tool's parameters. A drive has a single letter.
  return /^\s*(\*?\s*$|\w{2,}\s*:)/.test(content) ? "whole-tool" : "paths";
}

export function readLimitsOf(rules: PermissionRule[]): ReadLimits {
  const limits = rules.map(limitOf);
  return (["whole-tool", "paths"] as const).find((limit) => limits.includes(limit)) ?? "none";
}

export function hasManagedRule(rules: PermissionRule[]): boolean {
  return rules.some(({ source }) => source === "policySettings");
}

export async function askRules(child: ChildClaude): Promise<PermissionRule[]> {
  const { response, error } = await request(child, { subtype: "list_permission_rules" });
  const rules = rulesSchema.safeParse(response).data?.state.rules;
  if (!rules) throw new ChildError(error ?? "it did not list its permission rules");
  return rules;
}

/** Undefined alike for a path that is denied, needs approval, is missing or is no file. */
export async function askForFile(
  child: ChildClaude,
  path: string,
  maxBytes: number,
): Promise<FileBytes | undefined> {
  const options = { encoding: "base64", max_bytes: Math.min(maxBytes, MAX_FILE_BYTES) };
  const { response, error } = await request(child, { subtype: "read_file", path, ...options });
  if (error !== undefined) return undefined;
  const file = fileSchema.safeParse(response).data;
  if (!file) throw new ChildError("it answered a request for a file in an unknown form");
  const bytes = Buffer.from(file.contents, file.encoding === "base64" ? "base64" : "utf8");
  return { bytes, isWhole: !file.truncated };
}
