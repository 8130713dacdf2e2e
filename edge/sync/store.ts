/**
 * What the feed has told this gateway, in shared dicts. One worker writes it. It numbers each change and keeps
 * the subjects of the last few, so that the others know what to drop from their caches.
 */
import * as cjson from "cjson";
import type { PublishedPolicy } from "../core/feed";
import { mergeRecord, recordUntil } from "../core/feed";
import { isAddressPart, shapeName } from "../core/shape";
import { PART_JOINER } from "../core/subject";
import { counters, warn } from "../platform/health";
import { now, sharedDict } from "../platform/nginx";
import { createMarks } from "./marks";

/** When the last decision on a subject of each shape ends. */
export type ShapeEnds = Record<string, number | undefined>;

export const CHANGES_KEPT = 128;
const STORE_TRIES = 100;
const SWEEP_EVERY = 10_000;

export class Store {
  private readonly decisions = sharedDict("decisions");
  private readonly state = sharedDict("state");
  readonly marks = createMarks();
  private sweepAt = 0;

  /** Call it before writing. */
  open(): void {
    this.marks.begin(Math.max(0, ...(Object.values(this.shapeEnds()) as number[])));
  }

  recordsOf(subject: string): string | undefined {
    return this.decisions.get(subject);
  }

  /** Whether any decision's subject is this address or network, or has it as a part. */
  names(part: string): boolean {
    return (this.decisions.get(part) ?? this.decisions.get(part + PART_JOINER)) !== undefined;
  }

  lastChange(): number {
    return this.state.get("changes") ?? 0;
  }

  /** The subjects that a change touched, joined by spaces. */
  changed(change: number): string {
    return this.state.get(`change ${change % CHANGES_KEPT}`) ?? "";
  }

  shapeEnds(): ShapeEnds {
    return cjson.decode(this.state.get<string>("shapes") ?? "{}") as ShapeEnds;
  }

  fullness(): number {
    return 1 - this.decisions.free_space() / this.decisions.capacity();
  }

  policyTime(): number {
    return this.state.get("policy time") ?? -1;
  }

  policy(): PublishedPolicy {
    return cjson.decode(this.state.get<string>("policy") as string) as PublishedPolicy;
  }

  offerPolicy(json: string): void {
    const at = (cjson.decode(json) as PublishedPolicy).at;
    if (at <= this.policyTime()) return;
    const [stored, cause] = this.state.safe_set("policy", json);
    if (stored !== true) error(`cannot keep the policy: ${cause}`);
    this.state.set("policy time", at);
  }

  /** Where to go on in the feed. It lies with the decisions, so that it is lost if they are. */
  cursor(name: string): string | undefined {
    return this.decisions.get(name);
  }

  setCursor(name: string, cursor: string): void {
    this.decisions.set(name, cursor);
  }

  /** Gives the number of lines. */
  applyPage(page: string): number {
    const time = now();
    const ends = this.shapeEnds();
    const subjects: string[] = [];
    const lines = page.split("\n");
    for (const line of lines) {
      if (line === "") continue;
      const space = line.indexOf(" ");
      const subject = line.substring(0, Math.max(space, 0));
      const record = line.substring(space + 1);
      const shape = shapeName(subject);
      const until = recordUntil(record);
      if (shape === undefined || until === undefined) counters.badFeedEntries++;
      else if (until > time) {
        ends[shape] = Math.max(ends[shape] ?? 0, until);
        const parts = subject.split(PART_JOINER);
        for (const part of parts) this.marks.mark(part, until);
        if (this.addRecord(subject, record, until, time)) subjects.push(subject);
        if (parts.length > 1) this.noteParts(parts, until, time);
      }
    }
    this.state.set("shapes", cjson.encode(ends));
    const change = this.lastChange() + 1;
    this.state.set(`change ${change % CHANGES_KEPT}`, subjects.join(" "));
    this.state.set("changes", change);
    return lines.length;
  }

  /** Gives whether anything changed. */
  private addRecord(subject: string, record: string, until: number, time: number): boolean {
    const known = this.recordsOf(subject);
    const merged = known === undefined ? { records: record, until } : mergeRecord(known, record, time);
    if (merged.records === known) return false;
    this.keep(subject, merged.records, merged.until, time);
    return true;
  }

  private noteParts(parts: string[], until: number, time: number): void {
    for (const part of parts) {
      const key = part + PART_JOINER;
      if (isAddressPart(part) && (this.decisions.get<number>(key) ?? 0) < until)
        this.keep(key, until, until, time);
    }
  }

  /** A full dict makes room by evicting what was written or read longest ago. */
  private keep(key: string, value: string | number, until: number, time: number): void {
    const seconds = (until - time) / 1000 + 1;
    if (this.decisions.safe_set(key, value, seconds)[0] === true) return;
    if (time >= this.sweepAt) {
      this.sweepAt = time + SWEEP_EVERY;
      this.decisions.flush_expired();
    }
    // One try evicts 30 entries at most, which may free no slab of the size that is needed.
    for (let tries = 0; tries < STORE_TRIES; tries++) {
      const [stored, , evicted] = this.decisions.set(key, value, seconds);
      if (evicted || !stored) {
        counters.decisionEvictions++;
        warn("old decisions are being dropped", "the shared dict crawlbrake_decisions is full");
      }
      if (stored) return;
    }
  }
}
