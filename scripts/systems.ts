/** `deno task systems [wine] [qemu] [native]`: takes each system's build through one scenario. */

import { join } from "node:path";
import { prepareBuild } from "./build.ts";
import { isolated } from "./isolation.ts";
import { exitCodeOf, ROOT } from "./process.ts";
import { executableName, HOST, pinnedClaude, pinnedExecutable, type Platform } from "./toolchain.ts";

interface System {
  platform: Platform;
  /** Whose Claude Code is used, if not the platform's own. */
  client?: Platform;
  /** The command that runs Deno with these arguments where the system's programs can start. */
  deno(args: string[]): Promise<string[]> | string[];
}

const WINDOWS: Platform = { os: "win32", arch: "x64" };
const launcher = (name: string): string[] => ["sh", join(ROOT, "scripts", "systems", name)];

const SYSTEMS: Record<string, System> = {
  // Deno itself is the Windows one, so the scenario runs just as it does on a real Windows.
  wine: {
    platform: WINDOWS,
    deno: async (args) => [
      ...launcher("wine.sh"),
      await pinnedExecutable("deno", "@deno/win32-x64", "deno", WINDOWS),
      ...args,
    ],
  },
  qemu: {
    platform: { os: "linux", arch: "arm64" },
    // A hook would take QEMU itself for the running Claude Code, and so could ask it nothing.
    client: HOST,
    deno: (args) => [...launcher("qemu.sh"), Deno.execPath(), ...args],
  },
  native: { platform: HOST, deno: (args) => [Deno.execPath(), ...args] },
};

/** The scenario imports no package, and Wine cannot follow the links in `node_modules`. */
const SCENARIO = ["test", "-A", "--no-check", "--no-config", "tests/systems/scenario.ts"];

const names = Deno.args.length > 0 ? Deno.args : ["wine", "qemu"];
if (!names.every((name) => Object.hasOwn(SYSTEMS, name))) {
  console.error("Usage: deno task systems [wine] [qemu] [native]   (by default wine and qemu)");
  Deno.exit(names.includes("--help") ? 0 : 1);
}

const buildInto = await prepareBuild();
const failed: string[] = [];
for (
  const [name, { platform, client = platform, deno }] of Object.entries(SYSTEMS).filter(([name]) =>
    names.includes(name)
  )
) {
  console.log(`\n${name}: ${platform.os} ${platform.arch}`);
  const binary = join(ROOT, "dist", "systems", name, executableName(platform));
  await buildInto(binary, platform);
  const command = await deno([...SCENARIO, "--", binary, await pinnedClaude("claude", client)]);
  if (await exitCodeOf(isolated(command)) !== 0) failed.push(name);
}
console.log(failed.length > 0 ? `Failed: ${failed.join(", ")}` : `Passed: ${names.join(", ")}`);
Deno.exit(failed.length > 0 ? 1 : 0);
