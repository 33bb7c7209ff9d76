/** A child `claude` that speaks stream-json: one message a line, each way. */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { parseJson } from "../../system/json.ts";

/** Time for the child to finish a write, such as that of a refreshed login. */
const GRACE_MS = 500;
const MAX_STDERR_LENGTH = 2000;
/** In a group of its own, the child's helpers end with it, and so does the program behind a wrapper script. */
const HAS_PROCESS_GROUPS = process.platform !== "win32";

export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
}

/** The child ended, or answered in a form that this release does not know. */
export class ChildError extends Error {}

export class ChildClaude {
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;
  readonly #ended: Promise<undefined>;
  #stderr = "";
  #isEnding = false;

  /** `signal` ends the child. */
  constructor({ program, args, cwd, env }: Launch, signal: AbortSignal) {
    signal.throwIfAborted();
    const child = spawn(program, args, { cwd, env, detached: HAS_PROCESS_GROUPS, windowsHide: true });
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
          resolve(undefined);
        });
      }
    });
  }

  send(message: object): void {
    this.#process.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** The next message; undefined for a line that is not JSON. Throws once the child has ended. */
  async receive(): Promise<unknown> {
    const line = await Promise.race([this.#lines.next(), this.#ended]);
    if (line && !line.done) return parseJson(line.value);
    await this.end();
    throw new ChildError(this.#stderr.trim().split("\n").at(-1) || "it ended without an answer");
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
