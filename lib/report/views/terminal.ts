/** The report on one screen of 80 columns. */

import { printable } from "../../system/printable.ts";
import { wrap } from "../../system/terminal.ts";
import { counted, percent, whole } from "./numbers.ts";
import type { Range, Report } from "../report_format.ts";
import * as words from "./wording.ts";

const WIDTH = 80;
const LABEL_WIDTH = 34;
const BAR_WIDTH = 24;
const LISTED = 3;
const PART_BLOCKS = " ▏▎▍▌▋▊▉";

/** A line, and whether it is a heading. */
type Line = string | { heading: string };

/** The end of a path says most. */
function fitted(label: string, width: number): string {
  const letters = [...printable(label)];
  return letters.length > width ? `…${letters.slice(1 - width).join("")}` : letters.join("").padEnd(width);
}

function wrapped(text: string, indent = "  "): string[] {
  return wrap(text, WIDTH - indent.length).map((line) => indent + line);
}

function barLine(label: string, usd: number | null, share: number): string {
  const eighths = Math.round(Math.min(1, share) * BAR_WIDTH * 8);
  const bar = "█".repeat(Math.floor(eighths / 8)) + PART_BLOCKS.charAt(eighths % 8).trim();
  const figures = `${words.costText(usd, share).padStart(9)} ${percent(share).padStart(6)}`;
  return `  ${fitted(label, LABEL_WIDTH)} ${figures}  ${bar}`.trimEnd();
}

function spending(report: Report): Line[] {
  const { subagentCostUsd, subagentShare, pricesDate, projects, models } = report;
  const subagents = subagentShare > 0
    ? `, subagents ${words.costText(subagentCostUsd, subagentShare)} of it`
    : "";
  return [
    { heading: `Cost: ${words.totalText(report)} at the list prices of ${pricesDate}${subagents}` },
    ...projects.slice(0, LISTED).map(({ project, costUsd, share }) => barLine(project, costUsd, share)),
    ...models.slice(0, LISTED).map(({ model, costUsd, share }) => barLine(model, costUsd, share)),
  ];
}

function reading({ reading, files }: Report): Line[] {
  return [
    { heading: "Reading, as a share of the main model's cost (estimated)" },
    ...words.READING_LABELS.filter(([key]) => key === "chains" || key === "largeReads").map(([key, label]) =>
      barLine(`${label} (${whole(reading[key].calls)})`, reading[key].costUsd, reading[key].share)
    ),
    ...files.slice(0, LISTED).map(({ path, costUsd, share }) => barLine(path, costUsd, share)),
  ];
}

function simulated(report: Report): Line[] {
  const { guard, gate, thresholds, secondReadRate: { low, high, source } } = report.simulated;
  const row = (label: string, range: Range): string =>
    `  ${fitted(label, LABEL_WIDTH)} ${words.rangeDollars(range).padStart(24)} ${
      words.rangeShares(range).padStart(17)
    }`;
  const rate = source === "measured"
    ? `your own ${percent(low, 0)} of`
    : `${percent(low, 0)} to ${percent(high, 0)} of`;
  const aside = words.listCounts(gate.standAside, words.asideLabel);
  const heading = { heading: "Simulated net saving (a minus is a loss)" };
  const { sessionsLeftOut } = report.simulated;
  if (Math.min(sessionsLeftOut.guard, sessionsLeftOut.gate) === report.sessions) {
    return [heading, ...wrapped(words.leftOut(report).join(" "))];
  }
  return [
    heading,
    row(`Guard, ${counted(guard.notes, "note")}`, guard),
    ...thresholds.map((trial) =>
      row(`Gate at ${whole(trial.gateTokens)}, ${counted(trial.stops, "stop")}`, trial)
    ),
    row(`Both, with the gate at ${whole(gate.gateTokens)}`, report.simulated),
    ...wrapped(
      [
        `Assumes that from none to all of the notes are followed, and that ${rate} stops end in a full second read.`,
        ...aside ? [`The gate would stand aside for: ${aside}.`] : [],
        ...words.leftOut(report),
      ].join(" "),
    ),
  ];
}

function measured(report: Report): Line[] {
  if (!report.measured) return [];
  const { netUsd, netShare } = report.measured;
  const { gate, guard } = words.measuredFacts(report.measured);
  return [
    { heading: `Measured net saving: ${words.netText(netUsd, netShare)}` },
    ...wrapped([...gate, ...guard, "Sizes are estimated; a delegation earns nothing."].join(" ")),
  ];
}

function advice({ recommendation: { guard, delegation, commands } }: Report): Line[] {
  return [
    { heading: "Recommendation" },
    ...wrapped(guard.reason),
    ...wrapped(delegation.reason),
    ...commands.map((command) => `    ${command}`),
  ];
}

export function terminalView(report: Report, { colour }: { colour: boolean }): string {
  const bold = (text: string): string => colour ? `\x1b[1m${text}\x1b[22m` : text;
  const head = [words.scope(report), ...wrapped(words.caveats(report).join(" "), "")];
  return [head, spending(report), reading(report), simulated(report), measured(report), advice(report)]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => typeof line === "string" ? line : bold(line.heading)).join("\n"))
    .join("\n\n");
}
