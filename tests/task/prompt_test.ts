import assert from "node:assert/strict";
import { isGoAhead, isTaskNotification } from "../../lib/task/prompt.ts";

Deno.test("a go-ahead is assent and nothing more", () => {
  const goAheads = [
    ...[
      "yes",
      "Y",
      "OK.",
      "ok, continue",
      "do it",
      "Go ahead!",
      "  yes please\n",
      "sure thing",
      "LGTM",
      "👍",
    ],
    ...["Let’s do it", "sounds good, go for it", "great, keep going", "proceed with the plan", "yep, thanks"],
    ...["continue from where you left off", "looks good to me", "ok you can proceed now"],
  ];
  assert.deepEqual(goAheads.filter((prompt) => !isGoAhead(prompt)), []);
});

Deno.test("a new instruction, a refusal or a question is no go-ahead", () => {
  const others = [
    ...[
      "",
      "...",
      "no",
      "please",
      "thanks",
      "don't continue",
      "not ok",
      "ok?",
      "sure?",
      "yesterday",
      "/resume",
    ],
    ...["yes, and add a test", "ok now the parser", "do it in Rust", "go to a.ts", "yes 2", "ok 日本語で"],
    "yes ".repeat(100),
  ];
  assert.deepEqual(others.filter(isGoAhead), []);
});

Deno.test("a task notification opens with its tag", () => {
  assert.equal(isTaskNotification("<task-notification>\n<task-id>a</task-id>\n</task-notification>"), true);
  assert.equal(isTaskNotification("\n <task-notification>"), true);
  assert.equal(isTaskNotification("what is a <task-notification>?"), false);
  assert.equal(isTaskNotification(""), false);
});
