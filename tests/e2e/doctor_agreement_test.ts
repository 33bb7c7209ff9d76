import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { isIsolated } from "../../scripts/isolation.ts";
import { automode, BINARY } from "../harness/binary.ts";
import { amendSettings, converse, install, provideClaude, underPolicy } from "../harness/claude.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { call } from "../harness/scripted_api.ts";
import { amendProject, doctor, getsNote, MOD, script, SETTINGS } from "./install_support.ts";

const set = (values) => (box) => amendSettings(box, (settings) => Object.assign(settings, values));
const write = (files) => (box) => box.write(files);
const managed = (policy) => () => ({ managed: policy });

/**
 * How to change a sound install at user scope, which may return options for both `doctor` and the session; and
 * whether the note then comes under the hooks and under the mod, where the change applies to that wiring.
 */
const SET_UPS = {
  "nothing wrong": [() => {}, true, true],
  "a value of the wrong type": [set({ cleanupPeriodDays: "ninety" }), false, true],
  "a comment in the settings": [
    (box) => box.write({ [SETTINGS]: `// mine\n${box.read(SETTINGS)}` }),
    false,
    true,
  ],
  "a wrong value in another file": [
    write({ ".claude/settings.json": { cleanupPeriodDays: "ninety" } }),
    true,
    true,
  ],
  "disableAllHooks": [write({ ".claude/settings.local.json": { disableAllHooks: true } }), false, false],
  "disableAllHooks in a file that is ignored": [
    write({ ".claude/settings.json": { disableAllHooks: true, model: 5 } }),
    true,
    true,
  ],
  "safe mode": [() => ({ env: { CLAUDE_CODE_SAFE_MODE: "1" } }), false, false],
  "bare mode from the settings": [set({ env: { CLAUDE_CODE_SIMPLE: "1" } }), false, false],
  "an executable that is gone": [(box) => rmSync(`${box.bin}/automode`), false, false],
  "an executable that only fails": [(box) => void script(box, "../bin/automode", "exit 1"), false, false],
  "BUN_BE_BUN from the project": [
    write({ ".claude/settings.json": { env: { BUN_BE_BUN: "1" } } }),
    false,
    false,
  ],
  "BUN_OPTIONS that name a missing file": [set({ env: { BUN_OPTIONS: "--preload /gone.js" } }), false, false],
  "no place for a store": [write({ "../home/.claude/projects": "a file" }), false, true],
  "the plugin switched off": [set({ enabledPlugins: { "automode@skills-dir": false } }), true, false],
  "managed hooks only": [managed({ allowManagedHooksOnly: true }), false, false],
  "managed to plugins only": [managed({ strictPluginOnlyCustomization: ["hooks"] }), false, false],
  "managed to no marketplace": [managed({ strictKnownMarketplaces: [] }), true, false],
  "a hook that is not waited for": [
    (box) => amendSettings(box, ({ hooks }) => hooks.PostToolBatch[0].hooks[0].timeout = 0.001),
    false,
  ],
  "a condition on the batch": [
    (box) => amendSettings(box, ({ hooks }) => hooks.PostToolBatch[0].hooks[0].if = "Read"),
    false,
  ],
  "a mod that does not parse": [write({ [`${MOD}/hooks/mod.js`]: "export function" }), undefined, false],
  "a mod that throws": [
    write({ [`${MOD}/hooks/mod.js`]: "export function register() { throw new Error(); }" }),
    undefined,
    false,
  ],
  "a mod without its list of modules": [
    (box) => rmSync(box.path(`${MOD}/hooks/hooks.json`)),
    undefined,
    false,
  ],
  "a damaged manifest": [write({ [`${MOD}/.claude-plugin/plugin.json`]: "{" }), undefined, false],
};

async function assertAgreement(box, expected, { managed, env } = {}) {
  const program = [...managed ? underPolicy(box, managed) : [], BINARY];
  const { code, text } = await doctor(box, { env, program });
  assert.deepEqual({ passes: code === 0, note: await getsNote(box, { managed, env }) }, {
    passes: expected,
    note: expected,
  }, text);
}

/** Before `claude` is there, which saves asking it and leaves only the server out. */
async function installed(...args) {
  const box = new Sandbox({ "../bin/automode": { symlink: BINARY } });
  assert.equal((await automode(box, ["install", ...args], { program: [`${box.bin}/automode`] })).code, 0);
  await provideClaude(box);
  return box;
}

for (const [title, [change, ...outcomes]] of Object.entries(SET_UPS)) {
  for (const [index, wiring] of ["hooks", "mod"].entries()) {
    if (outcomes[index] === undefined) continue;
    const ignore = title.startsWith("managed") && !isIsolated();
    Deno.test(`doctor agrees with the session under the ${wiring}: ${title}`, { ignore }, async () => {
      using box = await installed("--wiring", wiring);
      await assertAgreement(box, outcomes[index], change(box));
    });
  }
}

Deno.test("a project's mod counts only once the folder is trusted, and other hooks may stand in for it", async () => {
  using box = await installed("--wiring", "mod", "--scope", "project");
  await assertAgreement(box, false);
  assert.match((await doctor(box)).text, /not trusted/);
  await install(box);
  await assertAgreement(box, true);
  amendProject(box, { hasTrustDialogAccepted: true });
  await assertAgreement(box, true);
  assert.deepEqual((await doctor(box)).troubles, { "hooks-wired": "warn" });
});

Deno.test("a project's hooks without their executable are no failure beside the person's own", async () => {
  using box = await installed("--scope", "project");
  await assertAgreement(box, true);
  rmSync(`${box.bin}/automode`);
  await assertAgreement(box, false);
  await install(box);
  await assertAgreement(box, true);
});

const FORCE = "CLAUDE_CODE_SUBAGENT_MODEL_FORCE";
const SCOUTS = {
  "nothing in its way": [{}, /Haiku/],
  "availableModels": [{ availableModels: ["opus"] }, /opus.*availableModels/],
  "a forced model": [{ env: { [FORCE]: "1" } }, new RegExp(`opus.*${FORCE}`)],
  "a forced Haiku": [{ env: { [FORCE]: "1", CLAUDE_CODE_SUBAGENT_MODEL: "haiku" } }, /Haiku/],
  "a remapped alias": [
    { env: { ANTHROPIC_DEFAULT_HAIKU_MODEL: "claude-opus-5-6" } },
    /opus.*ANTHROPIC_DEFAULT_HAIKU_MODEL/,
  ],
  "an overridden id": [{ modelOverrides: { "claude-haiku-5-5": "claude-opus-5-6" } }, /opus.*modelOverrides/],
  "Agent denied": [{ permissions: { deny: ["Task"] } }, /denied/],
  "the scout denied": [{ permissions: { deny: ["Agent(automode-scout)"] } }, /denied/],
};

Deno.test("doctor says that the scout runs on Haiku exactly when it does", async (test) => {
  using box = await installed();
  const errand = {
    subagent_type: "automode-scout",
    description: "Look",
    prompt: "ERRAND",
    run_in_background: false,
  };
  for (const [title, [settings, says]] of Object.entries(SCOUTS)) {
    await test.step(title, async () => {
      box.write({ ".claude/settings.local.json": settings });
      const { status, detail, fix } = (await doctor(box)).findings.find(({ check }) => check === "scout");
      const session = await converse(box, { turns: [call("Agent", errand)], agents: { ERRAND: ["Found."] } });
      const model = session.api.lane("ERRAND")[0]?.body.model ?? "";
      assert.equal(status === "ok", model.includes("haiku"), `${detail} It ran on "${model}".`);
      assert.match(`${detail} ${fix}`, says);
    });
  }
});
