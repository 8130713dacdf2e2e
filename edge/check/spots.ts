/** Places the incoming request under one version of the policy. */
import type { Place } from "../core/classify";
import { createRouter, dependsOnRequest, PAGE, UNROUTED } from "../core/classify";
import type { EdgePolicy } from "../core/edge-policy";
import { mayLimit } from "../core/gate";
import { emptyRequest } from "../core/request";
import { textOf } from "../platform/slice";
import { endTrace } from "../platform/steps";
import { host, method, url } from "./incoming";
import { createPathTable } from "./path-table";

/** A place, with what the edge has to do there. */
export interface Spot extends Place {
  needsBody: boolean;
  mayLimit: boolean;
}

export interface Spots {
  /** By the path table's row, where the path alone settles it. */
  settled: LuaMap<number, Spot | undefined>;
  /** For any other row. */
  workOut(this: void, row: number): Spot;
}

export const NO_SPOT: Spot = { ...PAGE, needsBody: false, mayLimit: false };

export function createSpots(policy: EdgePolicy): Spots {
  const placeOf = createRouter(policy);
  const namesHosts = policy.routes.some(({ hosts }) => hosts.length > 0);
  const request = emptyRequest();
  const spots = new LuaMap<Place, Spot>();
  const settled = new LuaMap<number, Spot | undefined>();
  const patternsByRow = new LuaMap<number, readonly number[]>();

  function newSpot(place: Place): Spot {
    endTrace();
    const needsBody = place.route !== UNROUTED && policy.routes[place.route].needsBody;
    const spot = { ...place, needsBody, mayLimit: mayLimit(policy, place) };
    spots.set(place, spot);
    return spot;
  }

  function spotOf(patterns: readonly number[]): Spot {
    const place = placeOf(patterns, request);
    return spots.get(place) ?? newSpot(place);
  }

  const match = createPathTable(policy.paths, (row, patterns) => {
    patternsByRow.set(row, patterns);
    settled.set(row, dependsOnRequest(policy, patterns) ? undefined : spotOf(patterns));
  });

  return {
    settled,
    workOut(row) {
      request.method = textOf(method);
      if (namesHosts) request.host = textOf(host);
      const patterns = patternsByRow.get(row);
      if (patterns === undefined) endTrace();
      return spotOf(patterns ?? match(textOf(url)));
    },
  };
}
