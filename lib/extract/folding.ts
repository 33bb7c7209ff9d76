/** The differences between a quote and its source that do not matter. */

/** `//`, `#`, `*`, `--`, `;`, `%`, `>` and the like, which a model leaves out when it quotes a wrapped comment. */
const LINE_MARKERS = /^(?:\s*(?:\/\/[/!]*|\/\*+!?|<!--|#+|\*+(?!\w)|--+|;+|%+|>))+/;
/** A lone `*` or `_` is emphasis only at a word's edge: not in `a * b`, `a*b` or `a_b`. */
const EMPHASIS = /`|~~|(?<![\w*])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_])[*_]{1,3}(?![\w*])/g;
const CLOSING_PUNCTUATION = /[\s.,;:!?。、]{1,20}$/;

/** One line in a form that ignores Unicode's variants, letter case, emphasis and comment markers. Spaces stay. */
export function foldLine(line: string): string {
  return line.normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[‐-―−]/g, "-")
    .replace(LINE_MARKERS, "").replace(EMPHASIS, "")
    // Lower case would depend on a sigma's place in its word.
    .toUpperCase();
}

/** A model ends a quote as it would a sentence. */
export function withoutClosingPunctuation(folded: string): string {
  return folded.replace(CLOSING_PUNCTUATION, "");
}
