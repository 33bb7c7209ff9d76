import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readEvents } from "../../lib/store/events.ts";
import { Store } from "../../lib/store/store.ts";
import { jsonLines } from "../harness/hooks.ts";

/** Files as a release wrote them. They are never edited: a new format gets a new folder. */
const VERSION_1 = fileURLToPath(new URL("fixtures/v1", import.meta.url));

Deno.test("state of version 1 opens whole", () => {
  assert.deepEqual(new Store(VERSION_1).read(), JSON.parse(readFileSync(`${VERSION_1}/state.json`, "utf8")));
});

Deno.test("events of version 1 open whole", () => {
  const events = jsonLines(readFileSync(`${VERSION_1}/events.jsonl`, "utf8"));
  assert.deepEqual(readEvents(VERSION_1), { events, skipped: 0 });
});
