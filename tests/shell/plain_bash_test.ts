import assert from "node:assert/strict";
import * as fc from "fast-check";
import { bashOnlyReads } from "../../lib/shell/bash.ts";
import { plainBashOnlyReads } from "../../lib/shell/plain_bash.ts";
import { MAX_COMMAND_LENGTH } from "../../lib/shell/programs.ts";
import { lines } from "./cases.ts";

function assertVerdict(expected, commands) {
  for (const command of commands) assert.equal(plainBashOnlyReads(command), expected, command);
}

Deno.test("a plain lookup is seen without the parser", () =>
  assertVerdict(
    true,
    lines`
      cd ~/src && grep -rn "a\|b" --include=*.ts . 2>/dev/null | sort -u | head -20
      git log --oneline HEAD^..HEAD 2>&1||echo 'a; rm b > c';ls
      sed -n '1,5p' "a b"'$c'.txt
    `,
  ));

Deno.test("a plain command that may write is seen without the parser, however it is quoted", () =>
  assertVerdict(
    false,
    lines`
      npm test 2>&1 | tail
      ls; rm a
      sed -"i" s/a/b/ a
      cat a | sort '-'o b
    `,
  ));

Deno.test("all other syntax is left to the parser", () =>
  assertVerdict(
    undefined,
    lines`
      cat $a
      cat "$(rm a)"
      cat "a\" b"
      cat a\ b
      cat a > b
      cat a 2>/dev/nullx
      cat a2>&1
      cat a &
      cat a |& head
      cat a |
      cat a;; ls
      cat 'a
      cat {a,b}
      cat a # b
      A=b cat a
      export PAGER+=less; git log
    `.concat("", "ls\nrm a", "cat `rm a`", "cat ".padEnd(MAX_COMMAND_LENGTH + 1, "a")),
  ));

Deno.test("whenever it gives an answer, that is the parser's", async () => {
  const program = fc.constantFrom(..."cat grep sed sort uniq cd git export time if 'ls' A=b rm".split(" "));
  const piece = fc.constantFrom(
    ...Array(12).fill(" "),
    ...`a 2 - -n -i o p w log * ? ~ ^ @ + = PAGER '' "" 'a\\' "\\w" "'" '"' 2>&1 >/dev/null`.split(" "),
    ..."'\"`\\$(){}[]<>|&;#!\n\t\r\0é",
  );
  const joint = fc.constantFrom(" | ", "|", " && ", "||", "; ", " & ");
  const member = fc.tuple(joint, program, fc.constant(" "), fc.array(piece, { maxLength: 5 }));
  const answers = new Set();
  const property = fc.property(fc.array(member, { minLength: 1, maxLength: 3 }), (members) => {
    const command = members.flat(2).slice(1).join("");
    const answer = plainBashOnlyReads(command);
    answers.add(answer);
    if (answer !== undefined) assert.equal(answer, bashOnlyReads(command), command);
  });
  await fc.assert(property, { seed: 1, numRuns: 10_000 });
  assert.deepEqual(answers, new Set([true, false, undefined]));
});
