/** `automode report` on 100 MB and on 1 GB of generated transcripts, beside ccusage. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { BINARY } from "../process.ts";
import { isolated } from "../isolation.ts";
import { outputOf, ROOT } from "../process.ts";
import { type Contender, peakMegabytes, printTable, sideBySide } from "./measure.ts";
import { generateTranscripts } from "./transcripts.ts";

const MEGABYTES = [100, 1000];
const RUNS = 3;

async function pinnedCcusage(): Promise<string> {
  const folder = join(ROOT, "scripts", "toolchain", "ccusage");
  const script = join(folder, "node_modules", "ccusage", "dist", "index.js");
  if (!existsSync(script)) {
    await outputOf([Deno.execPath(), "install", "--frozen", "--quiet"], { cwd: folder });
  }
  return script;
}

/** Both run offline, and know of no home but the generated one. */
async function contendersIn(home: string): Promise<Record<"automode" | "ccusage", Contender>> {
  const place = { cwd: home, env: { PATH: "/usr/bin:/bin", HOME: home, CLAUDE_CONFIG_DIR: home } };
  const node = (await outputOf(["node", "--print", "process.execPath"])).trim();
  return {
    automode: { ...place, command: isolated([BINARY, "report", "--json"]) },
    ccusage: { ...place, command: isolated([node, await pinnedCcusage(), "daily", "--offline", "--json"]) },
  };
}

async function totalTokens({ command, env, cwd }: Contender): Promise<number> {
  const { tokens, totals } = JSON.parse(await outputOf(command, { env, cwd, clearEnv: true }));
  return totals?.totalTokens ?? tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite;
}

async function measure(megabytes: number): Promise<{ seconds: number; row: (string | number)[] }> {
  const home = Deno.makeTempDirSync({ prefix: "automode-bench-" });
  try {
    const bytes = generateTranscripts(home, megabytes * 1e6);
    const contenders = await contendersIn(home);
    const { automode, ccusage } = contenders;
    // These runs also warm the disk's cache.
    const difference = await totalTokens(automode) / await totalTokens(ccusage) - 1;
    const times = await sideBySide(contenders, { runs: RUNS, warmUps: 0 });
    const seconds = times.automode / 1000;
    const figures = [
      seconds,
      await peakMegabytes(automode),
      times.ccusage / 1000,
      await peakMegabytes(ccusage),
    ];
    return { seconds, row: [Math.round(bytes / 1e6), ...figures, `${(difference * 100).toFixed(2)}%`] };
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
}

export async function benchReport(): Promise<void> {
  const results = [];
  for (const megabytes of MEGABYTES) results.push(await measure(megabytes));
  printTable(
    `report, median of ${RUNS}`,
    [
      "Input MB",
      "automode s",
      "automode peak MiB",
      "ccusage s",
      "ccusage peak MiB",
      "Token totals differ by",
    ],
    results.map(({ row }) => row),
  );
  const [small = NaN, large = NaN] = results.map(({ seconds }) => seconds);
  console.log(`\nTen times the input takes ${(large / small).toFixed(1)} times as long.`);
}
