/** A child `claude` that speaks stream-json: one message a line, each way. */

import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as z from "zod/mini";
import { discardFolder, PRIVATE_FILE } from "../../system/files.ts";
import { asFields, parseJson } from "../../system/json.ts";

/** Time for the child to finish a write, such as that of a refreshed login. */
const GRACE_MS = 500;
/** Holds the debug log of a start with hundreds of plugins. */
const MAX_STDERR_LENGTH = 4_000_000;
/** In a group of its own, the child's helpers end with it, and so does the program behind a wrapper script. */
const HAS_PROCESS_GROUPS = process.platform !== "win32";

const FLAGS = [
  ["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
  // None of the person's MCP servers, and no transcript.
  ["--strict-mcp-config", "--no-session-persistence"],
  // No mode reads less, so the session's own mode, which the person can change at any time, does not matter.
  ["--permission-mode", "dontAsk"],
].flat();

/** This built-in plugin would leave a file in the config folder at each start. */
const PLUGINS = { "cc-plugin-agents-md@builtin": false };

const answerSchema = z.object({
  type: z.literal("control_response"),
  response: z.object({
    request_id: z.string(),
    response: z.optional(z.unknown()),
    error: z.optional(z.string()),
  }),
});

export type ControlAnswer = z.infer<typeof answerSchema>["response"];

export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  /** For `--settings`. */
  settings: Record<string, unknown>;
  /** Variables to set, whatever the environment and the person's settings files say. Only managed ones win. */
  env?: Record<string, string>;
}

/** Claude Code cannot be asked: the child did not start, ended, or answered in a form that this release does not know. */
export class ChildError extends Error {
  /** `isMissing` says that there is no `claude` to ask. */
  constructor(message: string, readonly isMissing: boolean = false) {
    super(message);
  }
}

/** Settings may hold a key, which on a command line every user of the machine could see. */
function writeSettings(folder: string, { settings, env }: Launch): string {
  const path = join(folder, "settings.json");
  const additions = Object.entries({ env, enabledPlugins: PLUGINS })
    .map(([key, more]) => [key, { ...asFields(settings[key]), ...more }]);
  writeFileSync(path, JSON.stringify({ ...settings, ...Object.fromEntries(additions) }), {
    mode: PRIVATE_FILE,
  });
  return path;
}

/**
 * A shell that ends the child's group and deletes its folder when its input closes, which it does even when this
 * process is killed outright. On Windows the child is in this process's job, and ends with it.
 */
function startWatchdog(pid: number, folder: string): ChildProcess {
  const script = 'read -r _; kill -TERM "-$1"; rm -rf "$2"; sleep 1; kill -KILL "-$1"';
  return spawn("/bin/sh", ["-c", script, "sh", String(pid), folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  }).on("error", () => {});
}

/** Use with `await using`, which ends it. */
export class ChildClaude implements AsyncDisposable {
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;
  readonly #ended: Promise<undefined>;
  #stderr = "";
  #isEnding = false;

  /** `signal` ends the child. */
  constructor(launch: Launch, signal: AbortSignal) {
    signal.throwIfAborted();
    const folder = mkdtempSync(join(tmpdir(), "automode-child-"));
    const args = [...FLAGS, "--settings", writeSettings(folder, launch), ...launch.args];
    const env = { ...process.env, ...launch.env };
    const child = spawn(launch.program, args, {
      cwd: launch.cwd,
      env,
      detached: HAS_PROCESS_GROUPS,
      windowsHide: true,
    });
    const watchdog = HAS_PROCESS_GROUPS && child.pid ? startWatchdog(child.pid, folder) : undefined;
    this.#process = child;
    this.#lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    // A write to a child that has ended shows as the missing answer.
    child.stdin.on("error", () => {});
    child.stderr.on("data", (chunk) => this.#noteError(String(chunk)));
    child.on("error", ({ message }) => this.#noteError(message));
    const end = (): Promise<void> => this.end();
    signal.addEventListener("abort", end);
    this.#ended = new Promise((resolve) => {
      for (const event of ["close", "error"]) {
        child.once(event, () => {
          this.#isEnding = true;
          signal.removeEventListener("abort", end);
          watchdog?.kill("SIGKILL");
          discardFolder(folder);
          resolve(undefined);
        });
      }
    });
  }

  /** Whole only once the child has ended. */
  get stderr(): string {
    return this.#stderr;
  }

  send(message: object): void {
    this.#process.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** The next message; undefined for a line that is not JSON. Throws once the child has ended. */
  async receive(): Promise<unknown> {
    const line = await Promise.race([this.#lines.next(), this.#ended]);
    if (line && !line.done) return parseJson(line.value);
    await this.end();
    const said = this.#stderr.split("\n").findLast((text) => text.trim() !== "" && !/^\S+Z \[/.test(text));
    throw new ChildError(said?.trim() ?? "it ended without an answer");
  }

  /** One control request. These need no login and make no model call. */
  async request(subtype: string, fields: object = {}): Promise<ControlAnswer> {
    const id = crypto.randomUUID();
    this.send({ type: "control_request", request_id: id, request: { subtype, ...fields } });
    for (;;) {
      const answer = answerSchema.safeParse(await this.receive()).data?.response;
      if (answer?.request_id === id) return answer;
    }
  }

  /** As `request`, for one that must succeed with an answer that fits `schema`. */
  async ask<T>(subtype: string, schema: z.ZodMiniType<T>): Promise<T> {
    const { response, error } = await this.request(subtype);
    const { data } = schema.safeParse(response);
    if (data === undefined) throw new ChildError(error ?? `it answered ${subtype} in an unknown form`);
    return data;
  }

  /** Resolves when the child is gone. */
  async end(): Promise<void> {
    if (this.#isEnding) return await this.#ended;
    this.#isEnding = true;
    this.#kill("SIGTERM");
    const timer = setTimeout(() => {
      this.#kill("SIGKILL");
      // A process that left the group may still hold the pipes.
      for (const pipe of [this.#process.stdout, this.#process.stderr]) pipe.destroy();
    }, GRACE_MS);
    await this.#ended;
    clearTimeout(timer);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.end();
  }

  #kill(signal: "SIGTERM" | "SIGKILL"): void {
    const { pid } = this.#process;
    try {
      if (pid) process.kill(HAS_PROCESS_GROUPS ? -pid : pid, signal);
    } catch {
      // It has just ended by itself.
    }
  }

  #noteError(text: string): void {
    this.#stderr = (this.#stderr + text).slice(-MAX_STDERR_LENGTH);
  }
}
