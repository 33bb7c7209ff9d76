/** The time that automode adds to a tool call inside the real Claude Code. */

import { converse, install } from "../../tests/harness/claude.ts";
import { largeSource } from "../../tests/harness/samples.ts";
import { Sandbox } from "../../tests/harness/sandbox.ts";
import { type Block, call } from "../../tests/harness/scripted_api.ts";
import { median, printTable } from "./measure.ts";

const CALLS = 20;
const SESSIONS = 5;
const MODES = [undefined, "off", "on"];

const TOOL_CALLS: Record<string, (n: number) => Block> = {
  "Read, a small file": (n) => call("Read", { file_path: `small${n}.txt` }),
  "Bash, a pipeline": (n) => call("Bash", { command: `cat small${n}.txt | head -1` }),
  "Read, 30 KB of TypeScript (stopped when on)": (n) => call("Read", { file_path: `large${n}.ts` }),
};

/** The milliseconds from each reply of the scripted model to its next request. */
async function roundTrips(callOf: (n: number) => Block, delegation?: string): Promise<number[]> {
  using box = new Sandbox();
  for (let n = 0; n < CALLS; n++) box.write({ [`small${n}.txt`]: "text", [`large${n}.ts`]: largeSource() });
  if (delegation) await install(box, ["--delegation", delegation]);
  const moments: number[] = [];
  const turns = Array.from({ length: CALLS }, (_, n) => (): Block => {
    moments.push(performance.now());
    return callOf(n);
  });
  await converse(box, { turns });
  return moments.slice(1).map((moment, index) => moment - (moments[index] ?? NaN));
}

export async function benchHost(): Promise<void> {
  const rows = [];
  for (const [name, callOf] of Object.entries(TOOL_CALLS)) {
    const samples = MODES.map((mode) => ({ mode, times: [] as number[] }));
    for (let session = 0; session < SESSIONS; session++) {
      for (const { mode, times } of samples) times.push(...await roundTrips(callOf, mode));
    }
    const [without = NaN, ...installed] = samples.map(({ times }) => median(times));
    rows.push([name, without, ...installed.map((milliseconds) => milliseconds - without)]);
  }
  const header = ["Tool call", "Without, median ms", "Added, `delegation: off`", "Added, `delegation: on`"];
  printTable("Inside Claude Code", header, rows);
}
