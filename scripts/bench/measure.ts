/** Measuring whole processes. */

import { existsSync } from "node:fs";

const TIME = "/usr/bin/time";

export interface Contender {
  command: string[];
  /** A function is called before each run, outside the timing. */
  stdin?: string | (() => string);
  /** The whole environment: nothing is inherited. */
  env?: Record<string, string>;
  cwd?: string;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

async function timeOnce(contender: Contender): Promise<{ milliseconds: number; stderr: string }> {
  const { command: [program = "", ...args], stdin = "", env, cwd } = contender;
  const input = new TextEncoder().encode(typeof stdin === "string" ? stdin : stdin());
  const streams = { stdin: input.length > 0 ? "piped" : "null", stdout: "null", stderr: "piped" } as const;
  const start = performance.now();
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, ...streams }).spawn();
  // A process may end without reading its input.
  if (input.length > 0) ReadableStream.from([input]).pipeTo(child.stdin).catch(() => {});
  const output = await child.output();
  const milliseconds = performance.now() - start;
  const stderr = new TextDecoder().decode(output.stderr);
  if (!output.success) throw new Error(`${program} ${args.join(" ")} exited with ${output.code}: ${stderr}`);
  return { milliseconds, stderr };
}

/** Each contender's median milliseconds. They take turns, so that a busy moment slows all alike. */
export async function sideBySide<Name extends string>(
  contenders: Record<Name, Contender>,
  { runs, warmUps = 1 }: { runs: number; warmUps?: number },
): Promise<Record<Name, number>> {
  const entries = Object.entries<Contender>(contenders).map(([name, contender]) => ({
    name,
    contender,
    times: [] as number[],
  }));
  for (let round = 0; round < warmUps + runs; round++) {
    // Whoever follows a large process finds the caches cold, so the order turns round each time.
    for (const { contender, times } of round % 2 ? entries.toReversed() : entries) {
      times.push((await timeOnce(contender)).milliseconds);
    }
  }
  const medians = entries.map(({ name, times }) => [name, median(times.slice(warmUps))]);
  return Object.fromEntries(medians);
}

/** The peak resident memory of one run, in MiB, by the system's `time`; NaN where that is not installed. */
export async function peakMegabytes(contender: Contender): Promise<number> {
  if (!existsSync(TIME)) return NaN;
  const isMac = process.platform === "darwin";
  const { stderr } = await timeOnce({
    ...contender,
    command: [TIME, isMac ? "-l" : "-v", ...contender.command],
  });
  const [, bytes, kibibytes] =
    /(\d+) +maximum resident|Maximum resident set size \(kbytes\): (\d+)/.exec(stderr) ?? [];
  return (isMac ? Number(bytes) / 1024 : Number(kibibytes)) / 1024;
}

/** Prints Markdown, ready for the manual. Fractions are rounded to three figures. */
export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const cell = (value: string | number): string =>
    typeof value === "number" && !Number.isInteger(value)
      ? String(Number(value.toPrecision(3)))
      : String(value);
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`);
  console.log(`\n## ${title}\n\n${lines.join("\n")}`);
}
