import { CROSS_SITE } from "../../edge/core/request";
import { DIRECT_PART, PART_JOINER } from "../../edge/core/subject";
import type { FlowSettings } from "../policy/flow-schema";
import { isByAddress } from "../policy/flow-schema";
import type { Policy } from "../policy/policy";
import { MOST_VALUES } from "../prepare/fields";
import type { Prepared } from "../prepare/prepared";
import { otherClients } from "../prepare/facts";
import { FlowMemory, layoutOf } from "./flow-memory";
import type { Judge } from "./judge";
import { MEASURES } from "./measures";
import type { Meter } from "./meter";
import type { Keys } from "./parts";
import { SAMPLES } from "./samples";
import type { Tuple } from "./tuple";
import { Where } from "./where";
import type { Column } from "./windows";
import { STEPS } from "./windows";

const REQUESTS = 0;
const CROSS_SITE_REQUESTS = 1;
/** From this share of a window on, other sites' pages may have earned the decision rather than the visitor. */
const CROSS_SITE_SHARE = 0.1;

/** A window for requests that a decision has already dealt with, which must still count for their network. */
const SCRATCH = 1;

export interface FlowContext {
  policy: Policy;
  keys: Keys;
  judge: Judge;
  mostSubjects: number;
  /** Whether this scorer holds the windows of a shard. All, when undefined. */
  owns: ((shard: number) => boolean) | undefined;
  onScored: ((flow: Flow, prepared: Prepared) => void) | undefined;
}

/** One flow of the policy at work: it counts a request into its subjects' windows, and scores them. */
export class Flow {
  readonly layout: string;
  readonly memory: FlowMemory;
  /** For each rule, the requests at which it has hit. */
  readonly hits: Float64Array;
  /** Of the subject last scored: its key, its score, and each rule's value (NaN for none). */
  key = 0;
  score = 0;
  readonly values: Float64Array;

  private which = 0;
  private readonly subjects: Tuple;
  private readonly meters: Meter[];
  private readonly excludedFacts: number;
  private readonly isByAddress: boolean;
  private readonly isByField: boolean;
  // Each rule's bounds and points. `nearAbove` is where only a few more requests would make it hit.
  private readonly above: Float64Array;
  private readonly below: Float64Array;
  private readonly nearAbove: Float64Array;
  private readonly points: Float64Array;

  constructor(
    readonly settings: FlowSettings,
    private readonly context: FlowContext,
    previous: Flow[],
  ) {
    const { policy, keys } = context;
    const { rules, by, clients } = settings;
    this.subjects = keys.subjects(policy, by);
    this.isByAddress = isByAddress(by);
    this.isByField = policy.fields.some(({ name }) => by.includes(name));
    this.excludedFacts = otherClients(clients);
    this.hits = new Float64Array(rules.length);
    this.values = new Float64Array(rules.length);
    this.above = Float64Array.from(rules, ({ above }) => above ?? Infinity);
    this.below = Float64Array.from(rules, ({ below }) => below ?? -Infinity);
    this.nearAbove = this.above.map((above, index) =>
      MEASURES[rules[index].measure].unit === "count" ? above - SAMPLES + 1 : above,
    );
    this.points = Float64Array.from(rules, ({ enabled, score }) => (enabled ? score : 0));

    const layouts: Column[][] = [["sum", "sum"]];
    let linger = 0;
    this.meters = rules.map((rule, index) =>
      MEASURES[rule.measure].meter(
        { ...rule },
        {
          policy,
          keys,
          where: new Where(policy, rule.where),
          salt: keys.ofText(`rule ${index}`),
          stepLength: settings.window / STEPS,
          column: (kind) => layouts[0].push(kind) - 1,
          linger: (milliseconds) => (linger = Math.max(linger, milliseconds)),
          otherWindows: () => {
            const table = layouts.push(["sum"]) - 1;
            return (key, time) => this.memory.open(table, key, time, 0);
          },
          priorDecisions: (prepared) =>
            context.judge.priorDecisions(this.subject(prepared), prepared.request.time),
        },
      ),
    );
    this.layout = layoutOf(settings);
    this.memory =
      previous.find(({ layout }) => layout === this.layout)?.memory ??
      new FlowMemory(settings.window, layouts, linger, context.mostSubjects);
  }

  /** The subject being scored, as it prints. */
  subject(prepared: Prepared): string {
    const subject = this.subjects.text(prepared, this.which);
    return this.settings.only === "direct" ? subject + PART_JOINER + DIRECT_PART : subject;
  }

  /** Names the shards that hold this request's windows. */
  shards(prepared: Prepared, found: (shard: number) => void): void {
    for (let which = this.readSubjects(prepared); which-- > 0;) found(this.shardOf(prepared, which));
  }

  count(prepared: Prepared): void {
    const { owns } = this.context;
    const subjects = this.readSubjects(prepared);
    for (let which = 0; which < subjects; which++) {
      const key = this.subjects.keys[which];
      const isRepeat = which > 0 && this.subjects.keys.indexOf(key) < which;
      if (isRepeat || (owns !== undefined && !owns(this.shardOf(prepared, which)))) continue;
      this.which = which;
      this.key = key;
      this.scoreSubject(prepared);
    }
  }

  private readSubjects(prepared: Prepared): number {
    return (prepared.facts & this.excludedFacts) === 0 ? this.subjects.read(prepared) : 0;
  }

  /** A whole /16 stays together, for the rules that count one. */
  private shardOf(prepared: Prepared, which: number): number {
    return this.isByAddress ? this.context.keys.ofRange(prepared.client!, 16) : this.subjects.keys[which];
  }

  private scoreSubject(prepared: Prepared): void {
    const { settings, meters } = this;
    const { judge, onScored } = this.context;
    const { time, flags } = prepared.request;
    if (this.isByField) judge.follow(settings, this.subject(prepared), prepared);
    const isSettled =
      judge.ledger.mayBeSettled(time) && judge.ledger.isSettled(this.subject(prepared), settings.name, time);
    const key = isSettled ? SCRATCH : this.key;
    const window = this.memory.open(0, key, time, meters.length * MOST_VALUES);
    if (window === undefined) return;
    if (isSettled) {
      for (const meter of meters) meter(window, prepared);
      return window.clear(SCRATCH, Infinity);
    }

    let score = 0;
    let withinReach = 0;
    for (let index = 0; index < meters.length; index++) {
      const value = (this.values[index] = meters[index](window, prepared));
      const points = this.points[index];
      if (value > this.above[index] || value < this.below[index]) {
        score += points;
        withinReach += points;
        this.hits[index]++;
      } else if (!(value <= this.nearAbove[index]) && points > 0) withinReach += points;
    }
    this.score = score;
    const isCrossSite = (flags & CROSS_SITE) !== 0;
    if (window.touched) {
      window.add(REQUESTS, 1, window.step);
      if (isCrossSite) window.add(CROSS_SITE_REQUESTS, 1, window.step);
    }
    onScored?.(this, prepared);

    const subject = score >= settings.threshold ? this.subject(prepared) : undefined;
    if (subject !== undefined && !judge.isRunning(settings, subject, time)) {
      const crossSite =
        isCrossSite || window.total(CROSS_SITE_REQUESTS) > CROSS_SITE_SHARE * window.total(REQUESTS);
      const samples = [...this.memory.samples.take(key, time - settings.window), prepared];
      window.clear(key, Infinity);
      judge.decide(settings, { subject, score, values: this.values, samples, crossSite });
    } else if (withinReach >= settings.threshold && window.touched) this.memory.samples.keep(key, prepared);
  }
}
