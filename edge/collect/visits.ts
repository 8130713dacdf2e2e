/**
 * Carries each request from its check to its log phase, as `ngx.ctx` is lost in an internal redirect. Visits
 * are found by where nginx keeps the request. Those places are few and soon used again, so visits are too.
 */
import type { Place } from "../core/classify";
import { PAGE } from "../core/classify";
import { HEAD_BYTES } from "../core/batch";
import type { Verdict } from "../core/request";
import { counters } from "../platform/health";
import { addressOf, newBytes } from "../platform/native";
import { native } from "../platform/nginx";
import type { RequestRecord } from "./record";
import { headOf } from "./record";

export interface Visit extends RequestRecord {
  verdict: Verdict;
  place: Place;
  /** Its route has body fields, and the body has not been read. */
  awaitsBody: boolean;
  /** It has yet to be collected. */
  pending: boolean;
  /** When nginx began the request that it belongs to, or 0 once that is over. */
  began: number;
}

const LONGEST_WAIT = 60_000;

export function newVisit(): Visit {
  return {
    buffer: newBytes(HEAD_BYTES),
    capacity: HEAD_BYTES,
    length: 0,
    verdict: "pass",
    place: PAGE,
    awaitsBody: false,
    pending: false,
    began: 0,
  };
}

export class Visits {
  private readonly byPointer = new LuaMap<number, Visit>();

  /** `abandon` takes a visit whose log phase is not coming, or not for long. */
  constructor(private readonly abandon: (this: void, visit: Visit) => void) {}

  open(r: Pointer): Visit {
    const pointer = addressOf(r);
    let visit = this.byPointer.get(pointer);
    if (visit === undefined) {
      visit = newVisit();
      this.byPointer.set(pointer, visit);
    } else if (visit.pending) {
      counters.uncollected++;
      this.abandon(visit);
    }
    visit.began = native.req_start_time(r);
    return visit;
  }

  /** The visit of a request that has been checked. */
  find(r: Pointer): Visit | undefined {
    const visit = this.byPointer.get(addressOf(r));
    return visit?.began === native.req_start_time(r) ? visit : undefined;
  }

  /** Frees idle visits, and collects those that have waited long, such as a WebSocket's. */
  sweep(now: number): void {
    for (const [pointer, visit] of this.byPointer) {
      if (visit.began === 0) this.byPointer.delete(pointer);
      else if (visit.pending && now - headOf(visit).time > LONGEST_WAIT) this.abandon(visit);
    }
  }
}
