/** The note that the model reads. */

export const SCOUT_NAME = "automode-scout";

/** At most 300 characters. It names the scout only when the model can call it. */
export function noteText(count: number, hasScout: boolean): string {
  const lookups = count === 1 ? "1 lookup" : `${count} lookups in a row`;
  const delegate = `${hasScout ? `the ${SCOUT_NAME} agent, or any` : "an"} Agent call with model: "haiku"`;
  return `automode: ${lookups} with no decision between them. If more are coming, hand the chain to ` +
    `${delegate}, and ask for the conclusion only. This is advice: carry on if you need the exact text.`;
}
