/**
 * Seals batches and delivers them in order, from timers. While a batch is under way the next one grows,
 * so a slow sink gets fewer and larger batches. Past the cap, the oldest are dropped.
 */
import * as cjson from "cjson";
import * as ffi from "ffi";
import type { BatchHeader } from "../core/batch";
import { LARGEST_REQUEST } from "../core/batch";
import type { EdgeSettings } from "../core/settings";
import type { Sealer } from "../platform/crypto";
import { createSealer, randomHex } from "../platform/crypto";
import { counters, reportError, safely, warn } from "../platform/health";
import { newBytes } from "../platform/native";
import { activeConnections, hostName, now, sharedDict } from "../platform/nginx";
import { endTrace } from "../platform/steps";
import type { RequestRecord } from "./record";
import type { Sink } from "./sink";

interface Sealed {
  batch: string;
  requests: number;
}

export type SyncStatus = Pick<BatchHeader, "policyVersion" | "inSync" | "decisionsFullness">;

const FULL_BYTES = 256 * 1024;
const FLUSH_SECONDS = 0.015;
const HEARTBEAT_SECONDS = 1;
const RETRY_AFTER = 500;
/** A timer's memory is freed only when it ends. */
const BATCHES_PER_TIMER = 200;

/** The requests of the batch that is being filled. */
const bytes = newBytes(FULL_BYTES + LARGEST_REQUEST);
const filled = ffi.new<{ length: number; requests: number }>("struct { int length, requests; }");

export class Outbox {
  waitingBytes = 0;
  private readonly waiting = new LuaMap<number, Sealed>();
  private oldest = 1;
  private sequence = 0;
  private isArmed = false;
  private isSending = false;
  private retryAt = 0;
  private readonly gateway: string;
  private readonly sender = randomHex(16);
  private readonly sealer: Sealer;
  private readonly state = sharedDict("state");
  private readonly flushSafely: (this: void) => void = () => safely(() => this.flush());

  constructor(
    private readonly settings: EdgeSettings,
    private readonly sink: Sink,
    private readonly syncStatus: (this: void) => SyncStatus,
  ) {
    this.gateway = settings.name === "" ? hostName() : settings.name;
    this.sealer = createSealer(settings.keys.batch);
  }

  start(): void {
    const beat = () =>
      safely(() => {
        if (this.waitingBytes === 0) this.seal();
        this.flush();
      });
    ngx.timer.at(0, beat);
    ngx.timer.every(HEARTBEAT_SECONDS, beat);
  }

  add(record: RequestRecord): void {
    if (filled.length >= FULL_BYTES) this.seal();
    ffi.copy(advance(bytes, filled.length), record.buffer, record.length);
    filled.length += record.length;
    filled.requests++;
    if (!this.isArmed) this.arm(FLUSH_SECONDS);
  }

  /** An exiting worker may start only timers with no delay. */
  private arm(seconds: number): void {
    const [timer] = ngx.timer.at(ngx.worker.exiting() ? 0 : seconds, this.flushSafely);
    this.isArmed = timer !== undefined;
  }

  private seal(): void {
    endTrace();
    const header: BatchHeader = {
      gateway: this.gateway,
      sender: this.sender,
      sequence: this.sequence + 1,
      sentAt: now(),
      activeConnections: activeConnections(),
      counters,
      ...this.syncStatus(),
    };
    const batch = this.sealer(`${cjson.encode(header)}\n`, bytes, filled.length);
    this.sequence++;
    this.waiting.set(this.sequence, { batch, requests: filled.requests });
    this.waitingBytes += batch.length;
    filled.length = 0;
    filled.requests = 0;
    while (this.waitingBytes > this.settings.bufferBytes) counters.dropped += this.removeOldest().requests;
  }

  private removeOldest(): Sealed {
    const sealed = this.waiting.get(this.oldest) as Sealed;
    this.waiting.delete(this.oldest);
    this.oldest++;
    this.waitingBytes -= sealed.batch.length;
    return sealed;
  }

  private flush(): void {
    this.isArmed = false;
    if (this.isSending || (now() < this.retryAt && !ngx.worker.exiting())) return;
    this.isSending = true;
    const [succeeded, outcome] = pcall(() => this.deliver());
    this.isSending = false;
    if (!succeeded) reportError(outcome);
    else if (outcome !== undefined) warn("cannot deliver batches", outcome);
    if (outcome !== undefined) this.retryAt = now() + RETRY_AFTER;
    else if (this.waitingBytes > 0) return this.arm(0);
    else if (filled.requests > 0) return this.isArmed ? undefined : this.arm(0);
    if (ngx.worker.exiting()) this.sink.close();
  }

  /** Sends what there is now, and gives the cause if it had to stop. */
  private deliver(): string | undefined {
    if (this.waitingBytes === 0 && filled.requests > 0) this.seal();
    for (let sent = 0; sent < BATCHES_PER_TIMER && this.waitingBytes > 0; sent++) {
      const sequence = this.oldest;
      const sealed = this.waiting.get(sequence) as Sealed;
      const [turn] = this.state.incr("turn", 1, 0);
      const failure = this.sink.send(sealed.batch, turn ?? sequence);
      if (failure !== undefined) return failure;
      // The cap may have dropped it while it was under way.
      if (sequence < this.oldest) counters.dropped -= sealed.requests;
      else this.removeOldest();
    }
    return undefined;
  }
}
