/** Keeps the real Claude Code off the network: a namespace that has only loopback, where the system allows one. */

import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";

/** The private mount namespace lets a test fill a tiny disk, or plant managed settings, unseen by the machine. */
const UNSHARE = [
  "unshare",
  process.getuid?.() === 0 ? "-nm" : "-rnm",
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && AUTOMODE_ISOLATED=1 exec "$@"',
  "sh",
];

function canIsolate(): boolean {
  return spawnSync("unshare", [...UNSHARE.slice(1), "true"]).status === 0;
}

/** True inside the namespaces that `isolated` makes. */
export function isIsolated(): boolean {
  return process.env.AUTOMODE_ISOLATED === "1" &&
    Object.values(networkInterfaces()).flat().every((address) => address?.internal);
}

/** True when this process could be isolated and is not. */
export function needsIsolation(): boolean {
  return !isIsolated() && canIsolate();
}

/** The command, wrapped to run in the namespaces when that is possible and still to do. */
export function isolated(command: string[]): string[] {
  return needsIsolation() ? [...UNSHARE, ...command] : command;
}
