/** A throw-away home and project. Nothing that runs in one inherits anything from this machine's environment. */

import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

/** Text, bytes, `{ symlink: target }`, or any other object, which is written as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

/** Use with `using`, which deletes it. */
export class Sandbox implements Disposable {
  readonly root: string = realpathSync(mkdtempSync(join(tmpdir(), "automode-")));
  readonly home: string = join(this.root, "home");
  readonly config: string = join(this.home, ".claude");
  readonly project: string = join(this.root, "project");
  /** First on PATH, and empty until a test puts a program there. */
  readonly bin: string = join(this.root, "bin");
  readonly env: Record<string, string> = {
    PATH: `${this.bin}:/usr/bin:/bin`,
    HOME: this.home,
    CLAUDE_CONFIG_DIR: this.config,
    TMPDIR: join(this.root, "tmp"),
    CLAUDE_CODE_TMPDIR: join(this.root, "tmp"),
    SHELL: "/bin/bash",
    ANTHROPIC_API_KEY: "sk-ant-dummy",
    // The discard port, until a scripted API takes its place.
    ANTHROPIC_BASE_URL: "http://127.0.0.1:9",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
  };

  constructor(files: Files = {}) {
    for (const folder of [this.config, this.project, this.bin, join(this.root, "tmp")]) {
      mkdirSync(folder, { recursive: true });
    }
    this.write(files);
  }

  /** An absolute path, from one that may be relative to the project. */
  path(name: string): string {
    return resolve(this.project, name);
  }

  write(files: Files): void {
    for (const [name, body] of Object.entries(files)) {
      const path = this.path(name);
      mkdirSync(dirname(path), { recursive: true });
      if (typeof body === "string" || body instanceof Uint8Array) writeFileSync(path, body);
      else if ("symlink" in body) {
        rmSync(path, { force: true });
        symlinkSync(String(body.symlink), path);
      } else writeFileSync(path, JSON.stringify(body, null, 2));
    }
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  /** Writes the user's `automode.json`. */
  configure(settings: object): void {
    this.write({ [join(this.config, "automode.json")]: settings });
  }

  [Symbol.dispose](): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
