/** JSON that may be broken. */

/** Undefined for text that is not JSON. The parser's own error is dropped: it quotes the text, which may be private. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export type Fields = Readonly<Record<string, unknown>>;

const NO_FIELDS: Fields = {};

/** Whatever is no object counts as an empty one. */
export function asFields(value: unknown): Fields {
  return isJsonObject(value) ? value : NO_FIELDS;
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
