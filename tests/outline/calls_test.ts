import assert from "node:assert/strict";
import { outlineOf } from "./samples.ts";

async function entriesOf(name, text) {
  const { entries } = await outlineOf(name, text);
  return entries.map(({ name, detail, startLine, endLine }) =>
    `${name}${detail ? ` ${detail}` : ""} ${startLine}-${endLine}`
  );
}

/** The file, its text, and an entry that it must have. */
const CALLS = [
  ["a.js", 'app.get("/a", signedIn, async (q, r) => {\n  b();\n});\n', "app.get /a 1-3"],
  ["a.js", "router.post(\n  '/a',\n  wrap(function () {\n  }),\n);\n", "router.post /a 1-5"],
  ["a.js", 'app.get(["/a", "/b"], () => {});\n', "app.get /a 1-1"],
  ["a.js", 'router.get("/a", users.list);\n', "router.get /a 1-1"],
  ["a.js", 'app\n  .get("/a", () => {})\n  .post("/b", () => {\n  });\n', "post /b 3-4"],
  ["a.js", 'router.route("/a")\n  .get(list)\n  .post(add);\n', "router.route /a 1-3"],
  [
    "a.js",
    'program\n  .command("build <dir>")\n  .option("-x", "more")\n  .action(() => {\n  });\n',
    "command build <dir> 2-5",
  ],
  ["a.js", 'function a() {\n  socket.on("login", (b) => c(b));\n}\n', "socket.on login 2-2"],
  [
    "a.ts",
    "const r = router({\n  list: procedure\n    .input(z.string())\n    .query(async () => {\n    }),\n});\n",
    "list query 2-5",
  ],
  ["a.ts", 'const r = {\n  save: action("cart/save", () => {\n  }),\n};\n', "save action cart/save 2-3"],
  ["a.ts", 'export const load = thunk<A>("cart/load", async () => {\n});\n', "load thunk cart/load 1-2"],
  ["a.ts", 'class A {\n  @Get(":id")\n  find() {}\n}\n', "find @Get :id () 2-3"],
  ["a.py", 'bus.subscribe("paid", lambda e: ship(e))\n', "bus.subscribe paid 1-1"],
  ["a.py", 'def a():\n  on("paid", handler=lambda e:\n    e)\n', "on paid 2-3"],
  ["a.py", 'urls = [\n  path("carts/", views.carts),\n]\n', "path carts/ 2-2"],
  ["a.py", '@app.get("/a")\ndef read(b):\n  pass\n', "read @get /a (b) 1-3"],
  ["a.go", 'package a\nfunc b() {\n\thttp.HandleFunc("/a", func(w W) {\n\t})\n}\n', "http.HandleFunc /a 3-4"],
  ["a.go", 'package a\nfunc b() {\n\tr.Handle("GET", "/a", h.list)\n}\n', "r.Handle GET /a 3-3"],
  ["a.go", 'package a\nfunc b() {\n\tbus.On("paid", func() {\n\t})\n}\n', "bus.On paid 3-4"],
  ["a.rs", 'fn a() {\n  c.bench_function("sum", |b| {\n  });\n}\n', "c.bench_function sum 2-3"],
  ["a.rs", 'fn a() -> R {\n  R::new()\n    .route("/a", get(list))\n}\n', "route /a 3-3"],
  ["a.java", 'class A {\n  void b() {\n    app.on("paid", c -> {\n    });\n  }\n}\n', "app.on paid 3-4"],
  ["a.java", 'class A {\n  @GetMapping("/a")\n  void b() {}\n}\n', "b @Get /a () 2-3"],
  ["a.cs", 'app.MapGet("/a", async (Db db) =>\n{\n}).WithName("A");\n', "app.MapGet /a 1-3"],
  ["a.cs", 'app.MapPost("/a", AddItem);\n', "app.MapPost /a 1-1"],
  ["a.kt", 'fun a() {\n  get("/a") {\n    b()\n  }\n}\n', "get /a 2-4"],
  ["a.swift", 'func a() {\n  app.get("carts") { r in\n    b()\n  }\n}\n', "app.get carts 2-4"],
  ["a.scala", 'object A {\n  path("carts") {\n    b\n  }\n}\n', "path carts 2-4"],
  ["a.rb", "get '/a' do\n  b\nend\n", "get /a 1-3"],
  ["a.rb", "resources :carts, only: [:show] do\n  b\nend\n", "resources :carts 1-3"],
  ["a.php", "<?php\nRoute::get('/a', function () {\n});\n", "Route::get /a 2-3"],
  ["a.php", "<?php\n$app->on('paid', fn ($e) => 1);\n", "$app->on paid 2-2"],
  ["a.php", "<?php\nRoute::get('/a', [Carts::class, 'show']);\n", "Route::get /a 2-2"],
  ["a.ex", 'defmodule A do\n  get "/a" do\n    b()\n  end\nend\n', "get /a 2-4"],
  ["a.ex", 'scope "/" do\n  get "/a", Carts, :show\nend\n', "get /a 2-2"],
  ["a.lua", 'app:on("paid", function()\nend)\n', "app:on paid 1-2"],
  ["a.cpp", 'void a() {\n  s.on("paid", [](int b) {\n  });\n}\n', "s.on paid 2-3"],
  ["a.m", '#import <A.h>\nvoid a() {\n  describe(@"Cart", ^{\n  });\n}\n', "describe Cart 3-4"],
  ["a.pl", "$r->get('/a' => sub {\n  b();\n});\n", "$r->get /a 1-3"],
];

Deno.test("a call that takes a naming string and a function is an entry in every language", async () => {
  const missing = [];
  for (const [name, text, expected] of CALLS) {
    const entries = await entriesOf(name, text);
    if (!entries.includes(expected)) missing.push({ name, expected, entries });
  }
  assert.deepEqual(missing, []);
});

Deno.test("a string that is a value names nothing, and neither does a call in a comment or a string", async () => {
  const text = `
bcrypt.hash("hunter2", 10, () => {});
client.login("hunter2", () => {});
text.replace("hunter2", () => "");
db.query("SHOW hunter2", () => {});
db.all("select a from b where c = 'hunter2'", () => {});
dial("postgres://shop:hunter2@localhost", () => {});
fs.readFile("/hunter2", () => {});
await axios.post("/hunter2", body);
show("hunter2", options);
run(first, "hunter2", () => {});
// app.get("/hunter2", () => {});
print(\`app.get("/hunter2", () => {})\`);
`;
  assert.deepEqual(await entriesOf("a.js", text), ["part 1 1-13"]);
});

Deno.test("a test is listed once, and a property that only computes is not listed", async () => {
  assert.deepEqual(await entriesOf("a.js", 'it("adds", () => {\n  a({ b: c.map((d) => d) });\n});\n'), [
    "adds 1-3",
  ]);
  assert.deepEqual(await entriesOf("a.rb", 'RSpec.describe "Cart" do\nend\n'), ["Cart 1-2"]);
});
