import { formatColumns } from "../backend/cli/output";
import { percent } from "../backend/replay/report/words";
import type { Fate } from "./player";
import type { Actor } from "./simulator/visitor";

const FATES = {
  pass: "Passed",
  challenge: "Challenged",
  block: "Blocked",
  throttle: "Throttled",
  failed: "Failed",
};

/** What became of each actor's requests. */
export class Scoreboard {
  private readonly counts: Map<Actor, Map<Fate, number>>;

  constructor(actors: Actor[]) {
    this.counts = new Map(actors.map((actor) => [actor, new Map<Fate, number>()]));
  }

  /** Says whether this is the actor's first request with that fate. */
  add(actor: Actor, fate: Fate): boolean {
    const counts = this.counts.get(actor)!;
    counts.set(fate, (counts.get(fate) ?? 0) + 1);
    return counts.get(fate) === 1;
  }

  /** One line, for people and for bots. */
  status(): string {
    const actors = [...this.counts.keys()];
    const [people, bots] = [true, false].map((isPerson) =>
      this.sum(actors.filter((actor) => actor.isPerson === isPerson)),
    );
    return `people: ${people.passed} of ${people.requests} requests passed; bots: ${bots.stopped} of ${bots.requests} stopped`;
  }

  table(): string {
    const fates = Object.entries(FATES).filter(([fate]) =>
      [...this.counts.values()].some((counts) => counts.has(fate)),
    );
    const rows = Array.from(this.counts, ([actor, counts]) => {
      const { requests, stopped } = this.sum([actor]);
      return [
        actor.name,
        String(requests),
        ...fates.map(([fate]) => String(counts.get(fate) ?? 0)),
        percent(stopped, requests),
      ];
    });
    return formatColumns([["Who", "Requests", ...fates.map(([, title]) => title), "Stopped"], ...rows], "  ");
  }

  private sum(actors: Actor[]) {
    const total = (fates: string[]) =>
      actors
        .flatMap((actor) => fates.map((fate) => this.counts.get(actor)!.get(fate) ?? 0))
        .reduce((sum, count) => sum + count, 0);
    return {
      requests: total(Object.keys(FATES)),
      passed: total(["pass"]),
      stopped: total(["challenge", "block", "throttle"]),
    };
  }
}
