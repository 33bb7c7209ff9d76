/** Files for the gate to stop. */

/** Stands only in function bodies, so it shows whether a file's text, and not just its outline, got out. */
export const BODY_MARKER = "body_marker_7f3a";

/** About 30 KB of TypeScript: the functions `<prefix>0` to `<prefix>59`, ten lines each. */
export function largeSource(prefix = "handler"): string {
  const body = `  record("${BODY_MARKER}", "a line that is here to take up some room");\n`.repeat(7);
  return Array.from({ length: 60 }, (_, n) => `export function ${prefix}${n}() {\n${body}  return ${n};\n}\n`)
    .join("");
}

/** About 25 KB of Markdown, in 40 sections. */
export function largeDocument(): string {
  const body = `${BODY_MARKER} is a word in a sentence that takes up some room.\n`.repeat(9);
  return Array.from({ length: 40 }, (_, n) => `## Section ${n}\n\n${body}\n`).join("");
}
