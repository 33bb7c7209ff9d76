/** Picks the subcommand and loads only that one: a hook pays for every module it imports. */

const [name, ...args] = process.argv.slice(2);

const { runSubcommand } = await import("./lib/cli/subcommands.ts");
process.exit(await runSubcommand(name, args));
