/** The file that the demo is about. */

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { looksBinary } from "../../lib/system/binary.ts";
import { errorMessage } from "../../lib/system/errors.ts";
import { withRegularFile } from "../../lib/system/files.ts";

export interface Sample {
  name: string;
  bytes: Uint8Array;
  /** The line that the scripted models take an interest in: one with some text, from the middle if possible. */
  line: { number: number; text: string };
}

function bytesOf(path: string): Uint8Array {
  try {
    return withRegularFile(path, (fd) => readFileSync(fd));
  } catch (error) {
    throw new Error(`cannot read ${path} (${errorMessage(error)}). Name a text file.`);
  }
}

export function loadSample(path: string): Sample {
  const bytes = bytesOf(path);
  const lines = new TextDecoder().decode(bytes).split("\n").map((text, index) => ({
    number: index + 1,
    text: text.trim(),
  }));
  const filled = lines.filter(({ text }) => text);
  const line = filled.slice(filled.length >> 1).find(({ text }) => text.length >= 30) ?? filled[0];
  if (!line || looksBinary(bytes.subarray(0, 8192))) {
    throw new Error(`${path} holds no text. Name a text file.`);
  }
  return { name: basename(path), bytes, line };
}
