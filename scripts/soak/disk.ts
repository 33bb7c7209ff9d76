/** A small disk that can be filled. It can be mounted only inside the tests' own namespaces. */

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../../lib/system/errors.ts";
import { isIsolated } from "../isolation.ts";
import { outputOf } from "../process.ts";

const BYTES = 8 << 20;

export class SmallDisk implements AsyncDisposable {
  private constructor(readonly folder: string) {}

  static async mount(folder: string): Promise<SmallDisk | undefined> {
    if (!isIsolated()) return undefined;
    await outputOf(["mount", "-t", "tmpfs", "-o", `size=${BYTES}`, "tmpfs", folder]);
    return new SmallDisk(folder);
  }

  fill(): void {
    try {
      writeFileSync(join(this.folder, "ballast"), new Uint8Array(BYTES));
    } catch (error) {
      if (errorCode(error) !== "ENOSPC") throw error;
    }
  }

  free(): void {
    rmSync(join(this.folder, "ballast"), { force: true });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await outputOf(["umount", "--lazy", this.folder]);
  }
}
