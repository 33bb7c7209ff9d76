/** Makes other people's text safe to show. It has no imports, so that pure code can use it. */

/** Controls, line separators, direction marks, lone surrogates, and all that takes no room on a screen. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** One line in which every character can be seen: a file's name can hold escape sequences or hidden text. */
export function printable(text: string): string {
  return text.replace(/\s+/g, (space) => space.includes("\n") ? " " : space).replace(UNSEEN, "\ufffd");
}
