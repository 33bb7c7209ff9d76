/** What a call of extract takes with a model that answers at once, and what the idle server holds. */

import { KEPT, peakOnEightRanges, project, Served } from "../../tests/e2e/extract_support.ts";
import { HookDriver, toolCall } from "../../tests/harness/hooks.ts";
import { outputOf } from "../process.ts";
import { median, printTable } from "./measure.ts";

const SERVERS = 3;
const CALLS_PER_SERVER = 4;
/** Gives the runtime time to settle, as it has in a session. */
const IDLE_MS = 1000;

const ROUTES = [
  { permission: "receipt", extractBackend: "api" },
  { permission: "receipt", extractBackend: "claude" },
  { permission: "child", extractBackend: "api" },
  { permission: "child", extractBackend: "claude" },
];

/** The milliseconds of each call to one new server, as its client sees them. */
async function timeCalls({ permission, extractBackend }: (typeof ROUTES)[number]): Promise<number[]> {
  using box = project({ extractBackend });
  const hooks = new HookDriver(box);
  await hooks.read("big.ts");
  await using served = await Served.start(box);
  const times: number[] = [];
  while (times.length < CALLS_PER_SERVER) {
    const ticket = permission === "receipt" ? toolCall("mcp__automode__extract", {}) : undefined;
    if (ticket) await hooks.send("gate", "PreToolUse", ticket);
    const start = performance.now();
    const { text } = await served.extract(["big.ts"], { toolUseId: ticket?.tool_use_id });
    times.push(performance.now() - start);
    if (!KEPT.test(text)) throw new Error(text);
  }
  return times;
}

async function idleMegabytes(calls: number): Promise<number> {
  using box = project({ extractBackend: "claude" });
  await using served = await Served.start(box);
  await served.client.listTools();
  for (let call = 0; call < calls; call++) await served.extract(["big.ts"]);
  await new Promise((wake) => setTimeout(wake, IDLE_MS));
  return Number(await outputOf(["ps", "-o", "rss=", "-p", String(served.pid)])) / 1024;
}

export async function benchExtract(): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const route of ROUTES) {
    const runs: number[][] = [];
    while (runs.length < SERVERS) runs.push(await timeCalls(route));
    const [first, later] = [
      runs.flatMap((times) => times.slice(0, 1)),
      runs.flatMap((times) => times.slice(1)),
    ];
    rows.push([route.permission, route.extractBackend, median(first), median(later)]);
  }
  const header = ["Permission by", "Back end", "First call, median ms", "Later calls, median ms"];
  printTable("extract on a 22 KB file, without the model's time", header, rows);
  printTable("The extract server", ["When", "Resident MiB"], [
    ["idle, before any call", await idleMegabytes(0)],
    [`idle, after ${CALLS_PER_SERVER} calls`, await idleMegabytes(CALLS_PER_SERVER)],
    ["peak, on eight ranges of a 60 MB log", await peakOnEightRanges()],
  ]);
}
