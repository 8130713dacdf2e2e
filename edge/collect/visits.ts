/**
 * Carries each request from its check to its log phase, as `ngx.ctx` is lost in an internal redirect. Visits
 * are found by where nginx keeps the request. Those places are few and soon used again, so visits are too.
 */
import * as ffi from "ffi";
import type { Address } from "../core/address";
import type { Request } from "../core/request";
import { emptyRequest } from "../core/request";
import { counters } from "../platform/health";
import { native } from "../platform/nginx";

export interface Visit {
  request: Request;
  address: Address | undefined;
  asset: boolean;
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
    request: emptyRequest(),
    address: undefined,
    asset: false,
    awaitsBody: false,
    pending: false,
    began: 0,
  };
}

function placeOf(r: Pointer): number {
  return tonumber(ffi.cast("uintptr_t", r)) as number;
}

export class Visits {
  private readonly byPlace = new LuaMap<number, Visit>();

  /** `collect` takes a visit whose log phase is not coming, or not for long. */
  constructor(private readonly collect: (this: void, visit: Visit) => void) {}

  open(r: Pointer): Visit {
    const place = placeOf(r);
    let visit = this.byPlace.get(place);
    if (visit === undefined) {
      visit = newVisit();
      this.byPlace.set(place, visit);
    } else if (visit.pending) {
      counters.uncollected++;
      this.collect(visit);
    }
    visit.began = native.req_start_time(r);
    return visit;
  }

  /** The visit of a request that was checked. */
  close(r: Pointer): Visit | undefined {
    const visit = this.byPlace.get(placeOf(r));
    if (visit === undefined || visit.began !== native.req_start_time(r)) return undefined;
    visit.began = 0;
    return visit;
  }

  /** Frees idle visits, and collects those that have waited long, such as a WebSocket's. */
  sweep(now: number): void {
    for (const [place, visit] of this.byPlace) {
      if (visit.began === 0) this.byPlace.delete(place);
      else if (visit.pending && now - visit.request.time > LONGEST_WAIT) this.collect(visit);
    }
  }
}
