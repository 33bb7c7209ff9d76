/** Remembering a million ids as text would take hundreds of megabytes. */

/** 53 bits of two multiplicative hashes. Among a million ids, the odds that two share a key are 1 in 18,000. */
export function idKey(id: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < id.length; index++) {
    const code = id.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ code, 0x5bd1e995);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The ids that have been seen. */
export class SeenIds {
  readonly #keys = new Set<number>();

  /** Returns whether the id is new. */
  add(id: string): boolean {
    return this.#keys.size < this.#keys.add(idKey(id)).size;
  }
}
