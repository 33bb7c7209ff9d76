/** The report as one page that needs nothing else: no script, no font, no network. */

import { type Bar, barChart, dayChart, type Span, spanChart } from "./charts.ts";
import { counted, percent, whole } from "./numbers.ts";
import { type Markup, markup } from "./markup.ts";
import { PAGE_STYLE } from "./page_style.ts";
import type { Range, Report } from "../report_format.ts";
import * as words from "./wording.ts";

const LISTED = 10;

function list(sentences: string[], kind = ""): Markup {
  return markup`<ul class="${kind}">${sentences.map((sentence) => markup`<li>${sentence}</li>`)}</ul>`;
}

function costBar(
  label: string,
  { costUsd, share, subagentShare }: { costUsd: number | null; share: number; subagentShare?: number },
  detail?: string,
): Bar {
  return {
    label,
    detail,
    value: share,
    part: subagentShare,
    figures: [words.costText(costUsd, share), percent(share)],
  };
}

function countChart(counts: [label: string, count: number][]): Markup {
  const total = counts.reduce((sum, [, count]) => sum + count, 0) || 1;
  return barChart(
    counts.map(([label, value]) => ({ label, value, figures: [whole(value), percent(value / total, 0)] })),
  );
}

function asideChart(standAside: Record<string, number>): Markup {
  return countChart(Object.entries(standAside).map(([reason, count]) => [words.asideLabel(reason), count]));
}

function tiles(report: Report): Markup {
  const { pricesDate, reading, simulated, measured } = report;
  const tile = (title: string, figure: string, detail: string): Markup =>
    markup`<div>${title}<b>${figure}</b><span class="soft">${detail}</span></div>`;
  return markup`<div class="tiles">${[
    tile("Cost", words.totalText(report), `at the list prices of ${pricesDate}`),
    tile(
      "Simulated net saving",
      words.rangeDollars(simulated),
      `${words.rangeShares(simulated)}, on assumptions`,
    ),
    measured
      ? tile(
        "Measured net saving",
        words.netText(measured.netUsd, measured.netShare),
        "from what the hooks recorded",
      )
      : tile("Spent on lookups", percent(reading.lookups.share), "of the main model's cost"),
  ]}</div>`;
}

function advice({ recommendation: { guard, delegation, commands } }: Report): Markup {
  const block = commands.length > 0
    ? markup`<pre>${commands.map((command) => markup`${command}\n`)}</pre>`
    : "";
  return markup`<section><h2>Recommendation</h2>${list([guard.reason, delegation.reason])}${block}</section>`;
}

function simulated(report: Report): Markup {
  const { guard, gate, thresholds, assumptions } = report.simulated;
  const span = (label: string, detail: string, range: Range): Span => ({
    label,
    detail,
    low: range.lowShare,
    high: range.highShare,
    figures: [words.rangeDollars(range), words.rangeShares(range)],
  });
  const spans = [
    span("Guard", counted(guard.notes, "note"), guard),
    ...thresholds.map((trial) =>
      span(
        `Gate at ${whole(trial.gateTokens)} tokens`,
        `stops ${whole(trial.stops)} of ${counted(trial.largeReads, "read")}`,
        trial,
      )
    ),
    span("Both", `with the gate at ${whole(gate.gateTokens)}`, report.simulated),
  ];
  return markup`<section><h2>Simulated: what automode would have netted</h2>
<p class="soft">Left of the line is a loss. Shares are of the main model's cost.</p>${spanChart(spans)}
<h3>Assumptions</h3>${list([...assumptions, ...words.leftOut(report)], "soft")}
<h3>Why the gate would have stood aside, at ${whole(gate.gateTokens)} tokens</h3>${
    asideChart(gate.standAside)
  }</section>`;
}

function measured(report: Report): Markup {
  if (!report.measured) return markup``;
  const { stops, afterStop, standAside, assumptions } = report.measured;
  const { gate, guard } = words.measuredFacts(report.measured);
  const outcomes = countChart(words.OUTCOME_LABELS.map(([key, label]) => [label, afterStop[key]]));
  return markup`<section><h2>Measured: what automode did</h2>${list([...gate, ...guard])}
${stops > 0 ? markup`<h3>What followed a stop</h3>${outcomes}` : ""}
${
    Object.keys(standAside).length > 0
      ? markup`<h3>Why the gate stood aside</h3>${asideChart(standAside)}`
      : ""
  }
<h3>How it is counted</h3>${list(assumptions, "soft")}</section>`;
}

function spending({ days, projects, models, tokens, subagentCostUsd, subagentShare }: Report): Markup {
  const key = (kind: string): Markup =>
    markup`<svg class="key" aria-hidden="true"><rect class="${kind}" width="100%" height="100%"/></svg>`;
  const more = projects.length > LISTED ? `, the first ${LISTED} of ${whole(projects.length)}` : "";
  return markup`<section><h2>Where the money went</h2>
<p class="soft">${key("main")} main conversations &nbsp; ${key("second")} subagents,
${words.costText(subagentCostUsd, subagentShare)}</p>${days.length > 1 ? dayChart(days) : ""}
<h3>By project${more}</h3>${barChart(projects.slice(0, LISTED).map((cost) => costBar(cost.project, cost)))}
<h3>By model</h3>${
    barChart(models.map((cost) => costBar(cost.model, cost, counted(cost.requests, "request"))))
  }
<p class="soft">Tokens: ${words.tokensText(tokens)}.</p></section>`;
}

function reading({ reading, files }: Report): Markup {
  const kinds = words.READING_LABELS.map(([key, label]) =>
    costBar(label, reading[key], counted(reading[key].calls, "call"))
  );
  const costliest = files.slice(0, LISTED).map((file) =>
    costBar(file.path, file, counted(file.calls, "read"))
  );
  return markup`<section><h2>What reading cost</h2>
<p class="soft">A result is billed on every request until it leaves the context; its tokens are estimated from its size.
The rows of lookups include the requests that made them.
Shares are of the main model's cost, and the rows overlap.</p>${barChart(kinds)}
<h3>The files that cost most</h3>${barChart(costliest)}</section>`;
}

function body(report: Report): Markup {
  const caveats = words.caveats(report);
  const warning = caveats.length > 0 ? markup`<section class="caveats">${list(caveats)}</section>` : "";
  if (report.requests === 0) return markup`<p>${words.nothingFound(report)}</p>${warning}`;
  const sections = [advice, measured, simulated, spending, reading].map((section) => section(report));
  return markup`<p class="soft">${words.scope(report)}</p>${[tiles(report), warning, sections]}`;
}

export function pageView(report: Report): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>automode report</title>
<style>${PAGE_STYLE}</style>
</head>
<body><main><h1>automode report</h1>
${body(report)}
</main></body>
</html>
`.source;
}
