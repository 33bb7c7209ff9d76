import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { PRECOMPILED_MODULES, precompiledText } from "../scripts/build/schemas.ts";

const call = {
  tool_name: "Read",
  tool_input: { file_path: "a", offset: 1 },
  tool_use_id: "t",
  tool_response: "1\ta",
};
const SAMPLES = {
  eventSchema: {
    hook_event_name: "E",
    session_id: "s",
    transcript_path: "/t",
    cwd: "/",
    tool_calls: [call],
    ...call,
  },
  toolInputSchema: call.tool_input,
  stateSchema: JSON.parse(readFileSync(new URL("store/fixtures/v1/state.json", import.meta.url), "utf8")),
  versionSchema: { version: 2 },
};

/** Follows `route` as far as it leads into the value, and puts `replacement` there. */
function spoil(value, [step, ...route], replacement) {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return replacement;
  const key = keys[step % keys.length];
  return Object.assign(structuredClone(value), { [key]: spoil(value[key], route, replacement) });
}

for (const module of PRECOMPILED_MODULES) {
  Deno.test(`the precompiled ${module} accepts, rejects and returns just what zod does`, async () => {
    const precompiled = await import(
      `data:text/javascript,${encodeURIComponent(await precompiledText(module))}`
    );
    for (const [name, schema] of Object.entries(await import(`../${module}`))) {
      assert.deepEqual(precompiled[name].safeParse(SAMPLES[name]).data, SAMPLES[name]);
      const property = fc.property(
        fc.array(fc.nat(), { maxLength: 5 }),
        fc.jsonValue({ maxDepth: 1 }),
        (route, junk) => {
          const value = spoil(SAMPLES[name], route, junk);
          assert.deepEqual(precompiled[name].safeParse(value).data, schema.safeParse(value).data);
        },
      );
      await fc.assert(property, { seed: 3, numRuns: 1000 });
    }
  });
}
