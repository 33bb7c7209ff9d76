/** What the rules on stage and risk share: the part of a prompt that they read, and the form of a rule. */

/** People ask before or after what they paste, so only the two ends of a long prompt are read. */
const END_LENGTH = 8_000;

/** Words meant for the product's users, as in: add an "Are you sure?" dialog. */
const TEXT_TO_DISPLAY =
  /\b(add|show|display|print|ask)(?: an?| the)? (?:["“][^"”\n]{1,80}["”]|'[^'\n]{1,80}')/g;

/** Reason codes, each with the patterns that give it. The first that matches wins. */
export type Rules = Record<string, RegExp[]>;

export function reasonOf(rules: Rules, text: string): string | undefined {
  return Object.entries(rules).find(([, patterns]) => patterns.some((pattern) => pattern.test(text)))?.[0];
}

export function endsOf(prompt: string): string {
  if (prompt.length <= 2 * END_LENGTH) return prompt;
  return `${prompt.slice(0, END_LENGTH)}\n${prompt.slice(-END_LENGTH)}`;
}

/** Whether a word is a path, an address, a flag or a name from code, as opposed to English. */
function isName(word: string): boolean {
  return /\w[._\\]\w|\/.*\/|^\W{0,2}--\w|\w=|\w\(/.test(word);
}

/**
 * The person's own words, in lower case with single spaces and no quotes ("doesnt"). Fenced code is left
 * out, and each name becomes `it`, so that `review.md` and `--debug` say nothing and the sentence still reads.
 */
export function proseOf(prompt: string): string {
  return endsOf(prompt)
    .split("```").filter((_, index) => index % 2 === 0).join("\n")
    .toLowerCase()
    .replace(/<\/?command-[a-z]+>/g, "\n")
    .replace(TEXT_TO_DISPLAY, "$1 it")
    .replace(/['’"“”*]/g, "")
    .replace(/`[^`\n]{1,200}`/g, "it")
    .replace(/\S+/g, (word) => isName(word.slice(0, 200)) ? `it${/[.,;:!?]$/.exec(word)?.[0] ?? ""}` : word)
    .replace(/\s+/g, (blank) => blank.includes("\n") ? "\n" : " ")
    .trim();
}
