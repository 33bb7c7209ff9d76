/** Builds the report, holding one transcript at a time. */

import { basename, dirname, join } from "node:path";
import {
  findTranscripts,
  isSubagentFile,
  sessionIdInName,
  type TranscriptFile,
} from "../claude/transcripts/files.ts";
import { readTranscript } from "../claude/transcripts/transcript.ts";
import type { ResolvedSettings } from "../config/layers.ts";
import { EVENTS_FILE, sharedFolder, STORE_NAME } from "../store/locations.ts";
import { errorCode, isMissing } from "../system/errors.ts";
import { ReportBuilder } from "./report_builder.ts";
import { isInPeriod, type Period } from "./period.ts";
import { PRICES_DATE } from "./cost/price_list.ts";
import { RecordedEvents } from "./measured/recorded_events.ts";
import type { Report } from "./report_format.ts";
import type { RunListener } from "./run.ts";
import { chooseSession, onlySession } from "./session_choice.ts";

interface ReportOptions extends Period {
  paths: string[];
  /** A session's id, or the start of it. */
  session?: string;
  listener?: RunListener;
  resolved: ResolvedSettings;
  onProgress?: (bytesRead: number, bytesInAll: number) => void;
}

function isOwnData(path: string): boolean {
  return dirname(path) === sharedFolder() || path.endsWith(join(STORE_NAME, EVENTS_FILE));
}

/** Subagents first, as their edits bear on their session. Then the longest, so that a copy adds nothing. */
function inReadingOrder(files: TranscriptFile[]): TranscriptFile[] {
  return files.toSorted((a, b) => Number(isSubagentFile(b)) - Number(isSubagentFile(a)) || b.bytes - a.bytes);
}

type Shortfall = Pick<Report["input"], "brokenLines" | "unreadable">;

function readAll(
  files: TranscriptFile[],
  builder: ReportBuilder,
  onBytes: (count: number) => void,
): Shortfall {
  const shortfall: Shortfall = { brokenLines: 0, unreadable: [] };
  for (const file of inReadingOrder(files)) {
    try {
      readTranscript(file, {
        onBytes,
        onPart(part): void {
          shortfall.brokenLines += part.brokenLines;
          builder.add(part, part.project ?? basename(dirname(file.path)));
        },
      });
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      if (!isMissing(error)) shortfall.unreadable.push(file.path);
    }
  }
  return shortfall;
}

export async function buildReport(options: ReportOptions): Promise<Report> {
  const { paths, since, until, session, resolved, listener, onProgress } = options;
  const found = findTranscripts(paths, isOwnData);
  const { files, takes } = chooseSession(
    found.files.filter(({ modified }) => isInPeriod(modified, { since })),
    session,
  );
  const stores = files.map((file) => join(dirname(file.path), sessionIdInName(file), STORE_NAME));
  const records = new RecordedEvents(stores, options);
  const builder = new ReportBuilder({
    resolved,
    records,
    listener,
    isInScope: ({ time, sessionId }) => isInPeriod(time, options) && takes(sessionId),
  });

  const bytes = files.reduce((total, file) => total + file.bytes, 0);
  let bytesRead = 0;
  const { brokenLines, unreadable } = await readAll(
    files,
    builder,
    (count) => onProgress?.(bytesRead += count, bytes),
  );
  const figures = builder.figures();
  return {
    since: since === undefined ? null : new Date(since).toISOString(),
    until: until === undefined ? null : new Date(until).toISOString(),
    session: session === undefined
      ? null
      : onlySession(session, figures.sessionCosts.map(({ sessionId }) => sessionId)),
    pricesDate: PRICES_DATE,
    ...figures,
    input: {
      paths,
      files: found.files.length,
      bytes,
      brokenLines: brokenLines + records.brokenLines,
      unreadable: [...found.unreadable, ...unreadable, ...records.unreadable],
    },
  };
}
