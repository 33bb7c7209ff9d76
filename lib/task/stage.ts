/** The stage of work that a prompt asks for, where that stage needs the exact text of files. */

export const STAGES = ["debug", "reconsider", "review"] as const;
export type Stage = (typeof STAGES)[number];

/** `followsWork` says whether the session has earlier work that the prompt could be challenging. */
export function stageOfPrompt(
  prompt: string,
  followsWork: boolean,
): { stage: Stage; reason: string } | undefined {
  const text = prompt.slice(0, 8000).toLowerCase();
  if (followsWork && /\b(?:are you sure|you missed|still broken)\b/.test(text)) {
    return { stage: "reconsider", reason: "challenge" };
  }
  if (/\b(?:debug (?!log)|crash|failing test|tests? (?:is |are )?fail)|traceback \(most/.test(text)) {
    return { stage: "debug", reason: "failure" };
  }
  if (/\b(?:review|audit)\b/.test(text)) return { stage: "review", reason: "review-request" };
  return undefined;
}
