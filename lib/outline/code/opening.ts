/** A file's opening comment and its imports, which look much the same in every language. */

import { defined, type Definition, endOf } from "./reading.ts";

const DIRECTIVE = "(?:include|import|if|ifn?def|else|elif|endif|define|undef|pragma)\\b";
const COMMENT = new RegExp(
  String.raw`\/\*[^]*?\*\/|(?:--|#)\[(=*)\[[^]*?\]\1\]|[ru]?("""|''')[^]*?\2|=begin[^]*?\n=end|` +
    String.raw`(?:\/\/|--|#(?!\[|!|${DIRECTIVE})).*`,
  "y",
);
/** May stand among comments and imports, and is neither. */
const NEUTRAL = new RegExp(
  String.raw`<\?php|#!.*|["']use \w+["'];?|declare\(.*|@file:.*|namespace [\w\\.]+;|` +
    String.raw`#[ \t]*(?!include|import)${DIRECTIVE}.*|#\[(?:cfg|macro_use|allow).*\]$|package [\w.:]+;?$`,
  "my",
);
/** The first line of an import, and the lines of a list that it opens. */
const IMPORT = new RegExp(
  String
    .raw`(?:#[ \t]*(?:include|import)\b|(?:@\w+ )?@?import\b(?![.(])|import\(\n|from \S+ import\b|@(?:use|forward)\b|` +
    String.raw`(?:pub(?:\(\w+\))? )?use |(?:global )?using (?!\(|var )|extern crate |package require |` +
    String.raw`(?:require(?:_relative|_once)?|include(?:_once)?)[ (]|source |` +
    String.raw`(?:const|let|var|local) (?:\w+|\{[^{}]{0,2000}\}) += require\b)` +
    String.raw`(?:.*\{$[^}]*|.*\($[^)]*)?.*`,
  "my",
);
const SPACE = /\s*/y;

/** The entries for what stands at the start of the code, and before the offset `limit`. */
export function openingOf(code: string, limit: number): Definition[] {
  let comment: Definition | undefined;
  let imports: Definition | undefined;
  let isCommentOver = false;
  for (let offset = 0;;) {
    const start = endOf(SPACE, code, offset) ?? offset;
    const neutral = endOf(NEUTRAL, code, start);
    const imported = neutral ? undefined : endOf(IMPORT, code, start);
    const end = neutral ?? imported ?? endOf(COMMENT, code, start);
    if (!end || end > limit) break;
    if (imported) imports = defined("imports", "imports", { start: imports?.start ?? start, end });
    else if (neutral) isCommentOver = Boolean(comment);
    else if (!imports && !isCommentOver) {
      comment = defined("comment", "comment", { start: comment?.start ?? start, end });
    }
    offset = end;
  }
  if (imports) return comment ? [comment, imports] : [imports];
  // One line before the first definition is nothing to look for.
  return comment && code.slice(comment.start, comment.end).includes("\n") ? [comment] : [];
}
