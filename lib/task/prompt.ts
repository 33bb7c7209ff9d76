/** The two kinds of prompt that carry a task on instead of starting one. */

/** A go-ahead is a few words. The limit also bounds the time that the patterns below can take. */
const MAX_GO_AHEAD_LENGTH = 80;

const ASSENT =
  /\b(?:y|ye[sap]|yeah|yup|ok(?:ay)?|k|sure(?: thing)?|alright|all right|agreed?|approved?|confirm(?:ed)?|absolutely|of course|lgtm|(?:sounds|looks) (?:good|great|right|fine)|makes sense|go (?:ahead|on|for it)|go|carry on|keep (?:going|working)|continue|proceed|resume|do (?:it|that|so|this)|please do|make it so)\b|👍|✅/gu;
const COURTESY =
  /\b(?:please|pls|thanks|thank you|great|good|perfect|cool|nice|fine|now|then|and|just|let'?s|you (?:can|may)|that|to me|with (?:it|that|this|the plan)|(?:from )?where you left off)\b/g;

/** Claude Code reports the end of a background command or agent as if it were a prompt. */
export function isTaskNotification(prompt: string): boolean {
  return prompt.trimStart().startsWith("<task-notification>");
}

/** Whether the prompt says to go on and nothing else: "yes", "ok, continue", "please do it". */
export function isGoAhead(prompt: string): boolean {
  if (prompt.length > MAX_GO_AHEAD_LENGTH) return false;
  const text = prompt.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");
  const rest = text.replace(ASSENT, "");
  return rest !== text && !/[\p{L}\p{N}?/]/u.test(rest.replace(COURTESY, ""));
}
