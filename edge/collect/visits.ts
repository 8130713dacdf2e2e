/**
 * Carries each request from its check to its log phase, as `ngx.ctx` is lost in an internal redirect. Visits
 * are found by where nginx keeps the request. Those places are few and soon used again, so visits are too.
 */
import type { Spot } from "../check/spots";
import { NO_SPOT } from "../check/spots";
import { HEAD_BYTES } from "../core/batch";
import type { Verdict } from "../core/request";
import { counters } from "../platform/health";
import { addressOf, newBytes } from "../platform/native";
import { req_start_time } from "../platform/nginx";
import type { RequestRecord } from "./record";
import { headOf } from "./record";

export interface Visit extends RequestRecord {
  verdict: Verdict;
  spot: Spot;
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
    spot: NO_SPOT,
    awaitsBody: false,
    pending: false,
    began: 0,
  };
}

export interface Visits {
  open(this: void, r: Pointer): Visit;
  /** The visit of a request that has been checked. */
  find(this: void, r: Pointer): Visit | undefined;
  /** Frees idle visits, and collects those that have waited long, such as a WebSocket's. */
  sweep(this: void, now: number): void;
}

/** `abandon` takes a visit whose log phase is not coming, or not for long. */
export function createVisits(abandon: (this: void, visit: Visit) => void): Visits {
  const byPointer = new LuaMap<number, Visit>();
  return {
    open(r) {
      const pointer = addressOf(r);
      let visit = byPointer.get(pointer);
      if (visit === undefined) {
        visit = newVisit();
        byPointer.set(pointer, visit);
      } else if (visit.pending) {
        counters.uncollected++;
        abandon(visit);
      }
      visit.began = req_start_time(r);
      return visit;
    },
    find(r) {
      const visit = byPointer.get(addressOf(r));
      return visit?.began === req_start_time(r) ? visit : undefined;
    },
    sweep(now) {
      for (const [pointer, visit] of byPointer) {
        if (visit.began === 0) byPointer.delete(pointer);
        else if (visit.pending && now - headOf(visit).time > LONGEST_WAIT) abandon(visit);
      }
    },
  };
}
