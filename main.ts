/** Picks the subcommand and loads only that one: a hook runs on every tool call. */

const [name, ...args] = process.argv.slice(2);

if (
  (name === "hook" || name === "guard" || name === "gate") && !args.includes("--help") && !args.includes("-h")
) {
  await (await import("./lib/cli/hook.ts")).runHook(name, args);
  process.exit(0);
}
process.exit(await (await import("./lib/cli/subcommands.ts")).runSubcommand(name, args));
