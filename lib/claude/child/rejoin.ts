/** Putting a flag's value together again, where the system shows a command line only as words between spaces. */

import { isJsonObject, parseJson } from "../../system/json.ts";

/** As Windows quotes an argument. */
function unquoted(text: string): string {
  return /^".*"$/s.test(text) ? text.slice(1, -1).replaceAll('\\"', '"') : text;
}

/** The longest run of `words`, from the first, that is a JSON object or a path that exists. */
function longestValue(words: string[], exists: (path: string) => boolean): [string, number] | undefined {
  const isJson = /^"?\{/.test(words[0] ?? "");
  const nextFlag = isJson ? -1 : words.findIndex((word) => word.startsWith("--"));
  for (let count = nextFlag < 0 ? words.length : nextFlag; count > 0; count--) {
    const value = unquoted(words.slice(0, count).join(" "));
    if (isJson ? isJsonObject(parseJson(value)) : value !== "" && exists(value)) return [value, count];
  }
  return undefined;
}

/**
 * `words`, with each value of these `flags` as one `--flag=value`. A flag whose value is not found again is left bare.
 * `--add-dir` takes several.
 */
export function rejoinValues(words: string[], flags: string[], exists: (path: string) => boolean): string[] {
  const rest = [...words];
  const args: string[] = [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, flag = "", attached] = /^"?(--[\w-]+)(?:"?$|=(.*))/s.exec(word) ?? [];
    if (!flags.includes(flag)) {
      args.push(word.replace(/^"|"$/g, ""));
      continue;
    }
    if (attached !== undefined) rest.unshift(word.startsWith('"') ? `"${attached}` : attached);
    let found = longestValue(rest, exists);
    if (!found) args.push(flag);
    for (; found; found = flag === "--add-dir" ? longestValue(rest, exists) : undefined) {
      args.push(`${flag}=${found[0]}`);
      rest.splice(0, found[1]);
    }
  }
  return args;
}
