/** Wires the edge together in one worker process. */
import { Passes } from "./challenge/passes";
import { readBodyEarly } from "./check/body";
import { sent, TAG, TAG_HEADER } from "./check/headers";
import { readRequest } from "./check/read-request";
import { refuse, SCRIPT_QUERY, sendScript } from "./check/reply";
import type { Rules } from "./check/rules";
import { createRules, NO_POLICY } from "./check/rules";
import { Collector } from "./collect/collector";
import { createKafkaSink } from "./collect/kafka-sink";
import { Outbox } from "./collect/outbox";
import { createRedisSink } from "./collect/redis-sink";
import type { Visit } from "./collect/visits";
import { newVisit, Visits } from "./collect/visits";
import type { Classified } from "./core/classify";
import { UNROUTED } from "./core/classify";
import type { Verdict } from "./core/request";
import type { EdgeSettings } from "./core/settings";
import { safely } from "./platform/health";
import { native, now, setVariable, variable } from "./platform/nginx";
import { RedisClient } from "./redis/client";
import { FeedReader } from "./sync/feed-reader";
import { Follower } from "./sync/follower";
import { Store } from "./sync/store";
import type { WorkerState } from "./sync/worker-state";
import { createWorkerState } from "./sync/worker-state";

export interface StartOptions {
  /** Read bodies of no stated length early too. Only for an nginx with `client_max_body_size 0` throughout. */
  readsChunkedBodies?: boolean;
}

const VERDICT = "crawlbrake_verdict";
const TICK_SECONDS = 0.1;
const SWEEP_SECONDS = 10;

export function isChecked(r: Pointer): boolean {
  return variable(r, VERDICT) !== "";
}

export class Worker {
  private readonly store = new Store();
  private readonly state: WorkerState;
  private readonly passes: Passes;
  private readonly follower: Follower;
  private readonly outbox: Outbox;
  private readonly collector: Collector;
  private readonly visits = new Visits((visit) => this.collector.collect(visit));
  private readonly unchecked = newVisit();
  private rules: Rules;
  private policyTime = -1;
  private isNew = true;

  constructor(
    settings: EdgeSettings,
    private readonly options: StartOptions,
  ) {
    const redis = new RedisClient(settings.redis);
    const sink =
      settings.kafka === undefined ? createRedisSink(redis, settings.redis) : createKafkaSink(settings.kafka);
    this.state = createWorkerState(this.store, settings.keys.subject);
    this.rules = createRules(0, NO_POLICY, this.state);
    this.passes = new Passes(settings.keys.pass);
    this.follower = new Follower(new FeedReader(redis, this.store, settings));
    this.outbox = new Outbox(settings, sink, () => ({
      policyVersion: this.rules.version,
      inSync: this.follower.isInSync(),
      decisionsFullness: this.store.fullness(),
    }));
    this.collector = new Collector(settings, this.outbox);
  }

  start(): void {
    this.follower.start();
    this.outbox.start();
    ngx.timer.every(TICK_SECONDS, () => safely(() => this.tick()));
    ngx.timer.every(SWEEP_SECONDS, () => safely(() => this.visits.sweep(now())));
    this.tick();
  }

  /** Returns only if the request may go on. */
  check(r: Pointer): void {
    if (this.isNew) this.awaitFirstReading();
    const rules = this.rules;
    // A subrequest, as from `auth_request`, has no log phase: the verdict reaches its parent's in the variable.
    const visit = native.is_subrequest(r) === 0 ? this.visits.open(r) : newVisit();
    const request = visit.request;
    const classified = this.read(r, visit);
    if (sent(TAG) === 1) {
      ngx.req.clear_header(TAG_HEADER);
      ngx.req.clear_header(TAG_HEADER.replace("-", "_"));
    }
    if (classified.ignored) return setVariable(r, VERDICT, "pass");
    if (request.url.endsWith(SCRIPT_QUERY)) {
      visit.pending = false;
      return sendScript();
    }
    this.state.catchUp(request.time);
    const bot = rules.policy.bots !== undefined && rules.bots.get(request.userAgent);
    const ruling = rules.gate(request, classified, bot === false ? undefined : bot);
    request.verdict = ruling.verdict;
    setVariable(r, VERDICT, ruling.verdict);
    if (ruling.verdict === "tag") ngx.req.set_header(TAG_HEADER, ruling.reference);
    else if (ruling.verdict !== "pass") return refuse(r, request, ruling, rules, this.passes);
    if (visit.awaitsBody)
      visit.awaitsBody = !readBodyEarly(r, request, this.options.readsChunkedBodies === true);
  }

  collect(r: Pointer): void {
    if (native.is_subrequest(r) !== 0) return;
    const visit = this.visits.close(r) ?? this.readUnchecked(r);
    if (visit.pending) this.collector.finish(r, visit);
  }

  private read(r: Pointer, visit: Visit): Classified {
    const rules = this.rules;
    readRequest(r, visit.request, now(), rules, this.passes);
    const classified = rules.classify(visit.request);
    visit.address = classified.address;
    visit.asset = classified.asset;
    visit.awaitsBody = classified.route !== UNROUTED && rules.policy.routes[classified.route].needsBody;
    visit.pending = !classified.ignored && visit.request.url !== "";
    return classified;
  }

  private readUnchecked(r: Pointer): Visit {
    this.read(r, this.unchecked);
    if (isChecked(r)) this.unchecked.request.verdict = variable(r, VERDICT) as Verdict;
    return this.unchecked;
  }

  private awaitFirstReading(): void {
    while (this.follower.isAtFirstReading()) ngx.sleep(0.002);
    this.isNew = false;
    this.tick();
  }

  private tick(): void {
    this.follower.volunteer();
    this.collector.measureLoad();
    const policyTime = this.store.policyTime();
    if (policyTime === this.policyTime) return;
    this.policyTime = policyTime;
    const { version, edge } = this.store.policy();
    this.rules = createRules(version, edge, this.state);
  }
}
