import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { ROOT } from "../scripts/process.ts";

const LIB = join(ROOT, "lib");
const RULES = ["guard", "gate", "task", "shell", "outline"];
const EDGES = ["claude", "store", "config", "system"];
const WORKFLOWS = ["hooks", "extract", "report", "install"];

const FILES = readdirSync(LIB, { recursive: true }).filter((name) => name.endsWith(".ts"));
const folderOf = (file) => file.split(/[\\/]/)[0];

/** What a file imports at run time; with `lazily`, what it may import later too. */
function importsOf(file, { lazily }) {
  const text = readFileSync(join(LIB, file), "utf8");
  const found = [...text.matchAll(/^(?:import|export) (?!type )[^;]*?from "([^"]+)"/gm)];
  if (lazily) found.push(...text.matchAll(/import\("([^"]+)"\)/g));
  return found.map(([, name]) => name.startsWith(".") ? normalize(join(dirname(file), name)) : name);
}

function reachedFrom(file, options, reached = new Set()) {
  for (const name of FILES.includes(file) ? importsOf(file, options) : []) {
    if (!reached.has(name)) reachedFrom(name, options, reached.add(name));
  }
  return reached;
}

Deno.test("rules import no edge, and neither imports a workflow or a command", () => {
  const forbidden = (folder) => [
    ...folder === "cli" ? [] : ["cli"],
    ...RULES.includes(folder) || EDGES.includes(folder) ? WORKFLOWS : [],
    ...RULES.includes(folder) ? EDGES : [],
  ];
  const breaches = FILES.flatMap((file) =>
    importsOf(file, { lazily: true }).filter((name) => forbidden(folderOf(file)).includes(folderOf(name)))
      .map((name) => `${file} imports ${name}`)
  );
  assert.deepEqual(breaches, []);
});

Deno.test("there are no import cycles", () => {
  assert.deepEqual(FILES.filter((file) => reachedFrom(file, { lazily: false }).has(file)), []);
});

Deno.test("a hook can reach no way to start a process or call a model", () => {
  const reached = ["guard", "gate"].flatMap((
    hook,
  ) => [...reachedFrom(normalize(`cli/${hook}.ts`), { lazily: true })]);
  assert.ok(reached.includes("web-tree-sitter"));
  assert.deepEqual(
    reached.filter((name) => /child_process|^node:(https?|net)$|^@anthropic|^@modelcontext/.test(name)),
    [],
  );
});
