/** Picks the subcommand and loads only that one: a hook pays for every module it imports. */

const [name, ...args] = process.argv.slice(2);

if ((name === "guard" || name === "gate") && !args.includes("--help") && !args.includes("-h")) {
  await (await (name === "guard" ? import("./lib/cli/guard.ts") : import("./lib/cli/gate.ts"))).run(args);
  process.exit(0);
}
process.exit(await (await import("./lib/cli/subcommands.ts")).runSubcommand(name, args));
