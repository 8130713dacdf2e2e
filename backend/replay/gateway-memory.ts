import type { GateDecision, GateState } from "../../edge/core/gate";
import type { Shape } from "../../edge/core/shape";
import { parseShape, shapeName } from "../../edge/core/shape";
import type { KeyedHash } from "../../edge/core/subject";
import type { Decision } from "../decisions/decision";
import { MANUAL } from "../decisions/decision";

/** How long what has run out is kept for requests that are logged late. */
const GRACE = 10 * 60_000;

/** What a gateway keeps in its shared dicts, decisions and counters, on the clock of the requests. */
export class GatewayMemory implements GateState {
  readonly shapes: Shape[] = [];
  private readonly decisions = new Map<string, GateDecision[]>();
  /** Counters, by the time at which they end. */
  private readonly periods = new Map<number, Map<string, number>>();
  private sweptAt = -Infinity;

  constructor(readonly hash: KeyedHash) {}

  readonly decisionsOn = (subject: string): GateDecision[] | undefined => this.decisions.get(subject);

  readonly count = (key: string, until: number): number => {
    let counters = this.periods.get(until);
    if (counters === undefined) this.periods.set(until, (counters = new Map<string, number>()));
    const count = (counters.get(key) ?? 0) + 1;
    counters.set(key, count);
    return count;
  };

  enforce({ id, subject, flow, action, at, until }: Decision): void {
    const name = shapeName(subject);
    if (name === undefined) return;
    if (!this.shapes.some((shape) => shape.name === name)) this.shapes.push(parseShape(name));
    const decision = { id, action, at, until, byHand: flow === MANUAL };
    this.decisions.set(subject, [...(this.decisions.get(subject) ?? []), decision]);
  }

  /** Forgets what ran out well before `time`. It looks only now and then, so call it for every request. */
  advance(time: number): void {
    if (Math.abs(time - this.sweptAt) < GRACE) return;
    this.sweptAt = time;
    for (const until of this.periods.keys()) if (until < time - GRACE) this.periods.delete(until);
    for (const [subject, decisions] of this.decisions) {
      if (decisions.every(({ until }) => until < time - GRACE)) this.decisions.delete(subject);
    }
  }
}
