/** Milliseconds, by what was timed. */
export type Times = Map<string, number>;

/** Does its work anew in each round. It gives a number if it has timed itself. */
export type Trial = (round: number) => Promise<unknown>;

/** What takes longer is timed once. */
const SLOW = 700;

/** The best time of each trial. They run in order, so that one can remove what an earlier one added. */
export async function bestTimes(trials: Record<string, Trial>, rounds: number): Promise<Times> {
  const times: Times = new Map();
  for (let round = 0; round < rounds; round++) {
    for (const [name, trial] of Object.entries(trials)) {
      const best = times.get(name);
      if (best !== undefined && best > SLOW) continue;
      const started = performance.now();
      const own = await trial(round);
      times.set(
        name,
        Math.min(best ?? Infinity, typeof own === "number" ? own : performance.now() - started),
      );
    }
  }
  return times;
}

/** A trial is named as what it times, with any variant after a comma. */
export function checkAllTimed(offered: string[], trials: object): void {
  const timed = Object.keys(trials).map((name) => name.split(",")[0]);
  const missing = offered.filter((name) => !timed.includes(name));
  if (missing.length > 0) throw new Error(`The survey lacks a trial of ${missing.join(", ")}`);
}
