/** The time that automode adds inside the real Claude Code, under each wiring and as it was released. */

import { converse, install, Session } from "../../tests/harness/claude.ts";
import { largeSource } from "../../tests/harness/samples.ts";
import { Sandbox } from "../../tests/harness/sandbox.ts";
import { type Block, call, type Reply } from "../../tests/harness/scripted_api.ts";
import { median, printTable } from "./measure.ts";
import { RELEASED_COMMIT, releasedBinary } from "./released.ts";

const ROUNDS = 8;
const REPLIES = 7;
const CHUNKS = 2000;

const quietCall = call("ToolSearch", { query: "select:Read" });

/** The scripted model's `n`th reply. Each ends in a call, so that a request follows it. */
const REPLY_KINDS: Record<string, (n: number) => Block | Reply> = {
  "Read, a small file": (n) => call("Read", { file_path: `small${n}.txt` }),
  "Bash, a pipeline": (n) => call("Bash", { command: `cat small${n}.txt | head -1` }),
  "Read, 34 KB of TypeScript: a stop": (n) => call("Read", { file_path: `large${n}.ts` }),
  [`A reply of ${CHUNKS} chunks`]: () => ({
    content: ["word ".repeat(CHUNKS), quietCall],
    isWordByWord: true,
  }),
};

type SetUp = (box: Sandbox) => Promise<unknown>;

/** One Claude Code that stays open, and plays a prompt whenever it is its turn. */
class Contender implements AsyncDisposable {
  readonly #box = new Sandbox();
  #session?: Session;
  #replyOf: (n: number) => Block | Reply = () => quietCall;
  #moments: number[] = [];

  async start(setUp: SetUp): Promise<void> {
    for (let n = 0; n < REPLIES; n++) {
      this.#box.write({ [`small${n}.txt`]: "text", [`large${n}.ts`]: largeSource() });
    }
    await setUp(this.#box);
    const turn = (): Block | Reply | string => {
      const n = this.#moments.push(performance.now()) - 1;
      return n < REPLIES ? this.#replyOf(n) : "Done.";
    };
    const turns = Array<typeof turn>((ROUNDS + 1) * Object.keys(REPLY_KINDS).length * (REPLIES + 1)).fill(
      turn,
    );
    this.#session = await Session.start(this.#box, { turns });
  }

  /** The milliseconds from the start of another Claude Code to its first request. */
  async startUp(): Promise<number[]> {
    const start = performance.now();
    let end = NaN;
    await converse(this.#box, { turns: [() => (end = performance.now(), "Done.")] });
    return [end - start];
  }

  /** The milliseconds from each reply to the next request, in a conversation that starts empty. */
  async roundTrips(replyOf: (n: number) => Block | Reply): Promise<number[]> {
    this.#replyOf = replyOf;
    this.#moments = [];
    await this.#session?.send("/clear");
    await this.#session?.send("Describe the project.");
    return this.#moments.slice(1).map((moment, index) => moment - (this.#moments[index] ?? NaN));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#session?.[Symbol.asyncDispose]();
    this.#box[Symbol.dispose]();
  }
}

type Measure = [name: string, measure: (contender: Contender) => Promise<number[]>];

const MEASURES: Measure[] = [
  ...Object.entries(REPLY_KINDS).map((
    [name, replyOf],
  ): Measure => [name, (each) => each.roundTrips(replyOf)]),
  ["Start, to the first request", (each) => each.startUp()],
];

export async function benchHost(): Promise<void> {
  const program = [await releasedBinary()];
  const setUps: Record<string, SetUp> = {
    "Without, median ms": () => Promise.resolve(),
    [`Added by ${RELEASED_COMMIT}`]: (box) => install(box, ["--delegation", "on"], { program }),
    "Added by the hooks": (box) => install(box, ["--delegation", "on", "--wiring", "hooks"]),
    "Added by the mod": (box) => install(box, ["--delegation", "on", "--wiring", "mod"]),
  };
  await using open = new AsyncDisposableStack();
  const contenders: Contender[] = [];
  for (const setUp of Object.values(setUps)) {
    const contender = open.use(new Contender());
    await contender.start(setUp);
    contenders.push(contender);
  }

  const rows = [];
  for (const [name, measure] of MEASURES) {
    const samples = contenders.map((contender) => ({ contender, times: [] as number[] }));
    // They take turns, so that a busy moment slows all alike. The first round warms them up.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const { contender, times } of round % 2 ? samples.toReversed() : samples) {
        const measured = await measure(contender);
        if (round > 0) times.push(...measured);
      }
    }
    const [without = NaN, ...installed] = samples.map(({ times }) => median(times));
    rows.push([name, without, ...installed.map((milliseconds) => milliseconds - without)]);
  }
  printTable("Inside Claude Code, with `delegation: on`", ["", ...Object.keys(setUps)], rows);
}
