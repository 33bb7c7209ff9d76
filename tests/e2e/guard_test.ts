import assert from "node:assert/strict";
import { HookDriver, toolCall } from "../harness/hooks.ts";
import { Sandbox } from "../harness/sandbox.ts";

const lookup = () => toolCall("Read", { file_path: "a.txt" });
const lookups = (count) => Array.from({ length: count }, lookup);

for (const [event, count] of [["PreToolUse", 30], ["PostToolBatch", 60]]) {
  Deno.test(`${count} parallel ${event} lookups give exactly ${count / 3} notes`, async () => {
    using box = new Sandbox();
    const hooks = new HookDriver(box);
    const answers = await Promise.all(
      lookups(count).map((call) =>
        hooks.send("guard", event, event === "PreToolUse" ? call : { tool_calls: [call] })
      ),
    );
    assert.equal(answers.filter(Boolean).length, count / 3);
    assert.equal(hooks.state().guard.count, count);
    assert.equal(hooks.events().length, count / 3);
  });
}

Deno.test("a call counts once, however many events carry it", async () => {
  using box = new Sandbox();
  const hooks = new HookDriver(box);
  const answered = [];
  for (const call of lookups(3)) {
    for (const event of ["PreToolUse", "PostToolUse"]) answered.push(await hooks.send("guard", event, call));
    answered.push(await hooks.batch([call]));
  }
  assert.deepEqual(answered.map(Boolean), [false, false, false, false, false, false, true, false, false]);
  assert.equal(answered[6].hookSpecificOutput.hookEventName, "PreToolUse");
});

Deno.test("a subagent's calls leave the count alone, and --agent is no subagent", async () => {
  using box = new Sandbox();
  const hooks = new HookDriver(box);
  await hooks.batch(lookups(2), { prompt_id: "p1" });
  const subagent = { agent_id: "a1", prompt_id: "p0" };
  assert.equal(await hooks.batch([...lookups(3), toolCall("Edit", {})], subagent), undefined);
  assert.match(await hooks.batch(lookups(1), { agent_type: "custom", prompt_id: "p1" }), /3 lookups/);
});

Deno.test("guardEvery sets the pace, shadow only records, and off does neither", async () => {
  using box = new Sandbox();
  for (
    const [guard, isSaid, recorded] of [["on", true, [false]], ["shadow", false, [true]], ["off", false, []]]
  ) {
    box.configure({ guard, guardEvery: 2 });
    const hooks = new HookDriver(box, guard);
    assert.equal(await hooks.batch(lookups(2)) !== undefined, isSaid);
    assert.deepEqual(hooks.events().map(({ shadow }) => shadow), recorded);
  }
});
