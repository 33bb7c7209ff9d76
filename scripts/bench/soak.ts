/** The full soak. The tests run a short one. */

import { soak } from "../soak/soak.ts";
import { printTable } from "./measure.ts";

export async function benchSoak(): Promise<void> {
  const { events, killed, onFullDisk, answers } = await soak({ events: 10_000, sessions: 20, seed: 1 });
  const header = ["Events that agreed with the model", "Killed", "On a full disk", "Notes and stops"];
  printTable("Soak", header, [[events, killed, onFullDisk, answers]]);
}
