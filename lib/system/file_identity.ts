/** Knowing a file again. */

/** One file, however it was spelled. The numbers are text, since they can pass 2^53. */
export interface FileIdentity {
  /** The real path. */
  path: string;
  device: string;
  inode: string;
}

export function isSameFile(a: FileIdentity, b: FileIdentity): boolean {
  return a.path === b.path && a.device === b.device && a.inode === b.inode;
}
