/** Receipts: the record that the live Claude Code let a Read of a file through. */

import { type FileIdentity, type GateState, isSameFile } from "./state.ts";

/** Bounds the state. A file that drops out needs one more Read, or the word of a child `claude`. */
const MAX_RECEIPTS = 64;

export function hasReceipt(state: GateState, file: FileIdentity): boolean {
  return state.receipts.some((receipt) => isSameFile(receipt, file));
}

export function withReceipt(state: GateState, { path, device, inode }: FileIdentity): GateState {
  const others = state.receipts.filter((receipt) => receipt.path !== path);
  return { ...state, receipts: [...others, { path, device, inode }].slice(-MAX_RECEIPTS) };
}

/** A refusal is newer than any receipt for the same file, so it takes that receipt back. */
export function gateAfterRefusals(state: GateState, paths: (string | undefined)[]): GateState {
  return {
    ...state,
    readRefused: true,
    receipts: state.receipts.filter(({ path }) => !paths.includes(path)),
  };
}
