/** The mod's entry. */

interface Engine {
  command: { register(spec: { name: string; description: string }): Promise<unknown> };
}

type Hook = ($: Engine, event: object, next: (event: object) => unknown) => unknown;

export function register(on: (event: string, hook: Hook) => void): void {
  on("session.start", async ($, event, next) => {
    await $.command.register({ name: "automode", description: "Show what automode does" });
    return next(event);
  });
}
