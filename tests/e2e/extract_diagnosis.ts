/** Prints what `doctor` is told about extract. A process of its own, since the answers depend on the environment. */

import { resolveSettings } from "../../lib/config/layers.ts";
import { describeBackend, tryBackend } from "../../lib/extract/backends/diagnosis.ts";

const { settings } = resolveSettings(process.cwd());
console.log(JSON.stringify(await (Deno.args[0] === "try" ? tryBackend : describeBackend)(settings)));
