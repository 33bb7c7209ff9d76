/** What an outline is made from. The caller does the I/O. */

export interface Source {
  /** For choosing the language and for display. Never opened. */
  path: string;
  size: number;
  /** Up to `length` bytes from `offset`: fewer only at the end. They may be overwritten by the next read. */
  read(offset: number, length: number): Uint8Array;
}

export function bytesSource(bytes: Uint8Array, path: string): Source {
  return { path, size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}
