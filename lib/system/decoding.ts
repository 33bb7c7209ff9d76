/** Where the bytes of people's files become text: jschardet names the encoding, and iconv-lite decodes it. */

import { Buffer, isUtf8 } from "node:buffer";
import libraries from "./decoding_libraries.cts";
import { readBytesIfPresent } from "./files.ts";

const UTF_8 = "utf-8";
/** Each further candidate would make Latin-1 more often mistaken for it. */
const ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251", "cp932"];

/** UTF-8 is spared the libraries' start. UTF-16 can be valid UTF-8 too, but for its zero bytes. */
export function encodingOf(bytes: Uint8Array): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return UTF_8;
  return libraries.detector().detect(bytes, { detectEncodings: ENCODINGS }).encoding ?? UTF_8;
}

/** The text, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, encoding: string = encodingOf(bytes)): string {
  if (encoding === UTF_8) return new TextDecoder().decode(bytes);
  return libraries.codecs().decode(Buffer.from(bytes), encoding);
}

/** The text of a file that a person may have saved, or undefined when nothing is at the path. */
export function readUserText(path: string): string | undefined {
  const bytes = readBytesIfPresent(path);
  return bytes && decodeText(bytes);
}
