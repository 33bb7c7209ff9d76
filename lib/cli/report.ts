/** `automode report`: what reading cost, what automode would save, and what it did save. */

import { statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isatty } from "node:tty";
import { projectFolder, transcriptsFolder } from "../claude/locations.ts";
import { otherReadHooks } from "../claude/hooks/read_hooks.ts";
import { resolveSettings } from "../config/layers.ts";
import { pageView } from "../report/views/page.ts";
import { parseSince } from "../report/period.ts";
import { Progress } from "../report/views/progress.ts";
import { buildReport } from "../report/report.ts";
import type { Report } from "../report/report_format.ts";
import { terminalView } from "../report/views/terminal.ts";
import { caveats, nothingFound } from "../report/views/wording.ts";
import { errorCode, errorMessage } from "../system/errors.ts";
import { PRIVATE_FILE, realPathOf } from "../system/files.ts";
import { print, printError, writeAll } from "../system/stdio.ts";
import { printable, usesColour } from "../system/terminal.ts";
import { parseArguments } from "./arguments.ts";

const USAGE = {
  name: "report",
  operands: "[PATH...]",
  description:
    "Shows what reading cost in your Claude Code transcripts, what automode would save, and what it did\n" +
    "save. Without PATH it reads the last 30 days of every project; with files or folders, all of them.",
  options: {
    since: { value: "WHEN", help: "Start at 12h, 30d or 8w ago, at a date (YYYY-MM-DD), or take all" },
    json: { help: "Print the report as JSON" },
    html: { value: "FILE", help: "Also write it as one self-contained page" },
  },
  epilogue: "It works offline and before `automode install`, and writes nothing but the page.",
};

function checkedPath(given: string): string {
  const path = resolve(given);
  const stats = given === "" || realPathOf(path) === undefined ? undefined : statSync(path);
  if (stats?.isFile() || stats?.isDirectory()) return path;
  throw new Error(`no file or folder at "${given}". Name a transcript, or a folder that holds some.`);
}

/** Before the long part, and so that `--html` with its value forgotten cannot replace a transcript. */
function checkPagePath(path: string): void {
  if (/\.jsonl$/i.test(path)) {
    throw new Error(`--html would overwrite ${path}. Give it a name such as report.html.`);
  }
  if (realPathOf(dirname(resolve(path))) === undefined) {
    throw new Error(`cannot write ${path}: its folder does not exist. Create it, or name another.`);
  }
}

function writePage(path: string, report: Report): void {
  try {
    // It names the person's projects and files.
    writeFileSync(path, pageView(report), { mode: PRIVATE_FILE });
  } catch (error) {
    throw new Error(
      `cannot write ${path} (${errorCode(error) ?? errorMessage(error)}). Give --html another file.`,
    );
  }
}

function warn(text: string): void {
  printError(`automode: ${printable(text)}`);
}

/** The replay takes it that no other hook makes the gate stand aside. */
function warnOfOtherHooks(project: string): void {
  const [hook] = otherReadHooks(project);
  if (hook) {
    warn(
      `a hook on Read in ${hook.source} would keep the gate from stopping anything. See \`automode doctor\`.`,
    );
  }
}

function show(report: Report, asJson: boolean): void {
  const emptiness = printable([nothingFound(report), ...caveats(report)].join(" "));
  if (!asJson) return print(report.requests > 0 ? terminalView(report, { colour: usesColour() }) : emptiness);
  print(JSON.stringify(report, null, 2));
  if (report.requests === 0) warn(emptiness);
}

export async function run(args: string[]): Promise<number> {
  const parsed = parseArguments(USAGE, args);
  if (!parsed) return 0;
  const { options, operands } = parsed;
  const since = parseSince(options.since ?? (operands.length > 0 ? "all" : "30d"), Date.now());
  const paths = operands.length > 0 ? operands.map(checkedPath) : [transcriptsFolder()];
  if (options.html !== undefined) checkPagePath(options.html);
  const resolved = resolveSettings(projectFolder());
  resolved.problems.forEach(warn);

  const progress = new Progress((text) => writeAll(2, text), isatty(2));
  const report = await buildReport({ paths, since, resolved, onProgress: progress.update.bind(progress) })
    .finally(() => progress.end());
  if (options.html !== undefined) writePage(options.html, report);
  show(report, options.json === true);
  if (options.html !== undefined && !options.json) {
    print(`\nThe page is at ${printable(resolve(options.html))}`);
  }
  const isGateAdvised = report.recommendation.delegation.mode === "on";
  if (isGateAdvised && !resolved.settings.otherHooksOnlyObserve) warnOfOtherHooks(projectFolder());
  return 0;
}
