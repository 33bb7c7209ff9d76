/** `automode report` and `tune` on 100 MB and on 1 GB of generated transcripts, beside ccusage's native binary. */

import { isolated } from "../isolation.ts";
import { BINARY, outputOf } from "../process.ts";
import { HOST, pinnedExecutable } from "../toolchain.ts";
import { type Contender, peakMegabytes, printTable, sideBySide } from "./measure.ts";
import { generateTranscripts } from "./transcripts.ts";

const MEGABYTES = [100, 1000];
const RUNS = 3;

/** All run offline, and know of no home but the generated one. */
function contendersIn(home: string, ccusage: string): Record<"report" | "tune" | "ccusage", Contender> {
  const place = { cwd: home, env: { PATH: "/usr/bin:/bin", HOME: home, CLAUDE_CONFIG_DIR: home } };
  return {
    report: { ...place, command: isolated([BINARY, "report", "--json"]) },
    tune: { ...place, command: isolated([BINARY, "tune", "--json"]) },
    ccusage: { ...place, command: isolated([ccusage, "claude", "daily", "--offline", "--json"]) },
  };
}

async function totalTokens({ command, env, cwd }: Contender): Promise<number> {
  const { tokens, totals } = JSON.parse(await outputOf(command, { env, cwd, clearEnv: true }));
  return totals?.totalTokens ?? tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite;
}

async function measure(megabytes: number, ccusage: string): Promise<Record<string, string | number>> {
  const home = Deno.makeTempDirSync({ prefix: "automode-bench-" });
  try {
    const bytes = generateTranscripts(home, megabytes * 1e6);
    const contenders = contendersIn(home, ccusage);
    // These runs also warm the disk's cache.
    const difference = await totalTokens(contenders.report) / await totalTokens(contenders.ccusage) - 1;
    const times = await sideBySide(contenders, { runs: RUNS, warmUps: 0 });
    return {
      "Input MB": Math.round(bytes / 1e6),
      "report s": times.report / 1000,
      "ccusage s": times.ccusage / 1000,
      "report / ccusage": times.report / times.ccusage,
      "tune / report": times.tune / times.report,
      "report peak MiB": await peakMegabytes(contenders.report),
      "ccusage peak MiB": await peakMegabytes(contenders.ccusage),
      "Token totals differ by": `${(difference * 100).toFixed(2)}%`,
    };
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
}

export async function benchReport(): Promise<void> {
  if (HOST.os !== "linux" || HOST.arch !== "x64") return console.log("ccusage is pinned for Linux x64 only.");
  const ccusage = await pinnedExecutable("ccusage", "@ccusage/ccusage-linux-x64", "bin/ccusage");
  const rows = [];
  for (const megabytes of MEGABYTES) rows.push(await measure(megabytes, ccusage));
  printTable(`report, median of ${RUNS}`, Object.keys(rows[0] ?? {}), rows.map(Object.values));
}
