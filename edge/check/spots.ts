/** Places the incoming request under one version of the policy. */
import * as ffi from "ffi";
import type { Place } from "../core/classify";
import { createRouter, dependsOnRequest, PAGE, UNROUTED } from "../core/classify";
import type { EdgePolicy } from "../core/edge-policy";
import { mayLimit } from "../core/gate";
import { normalisePath } from "../core/path";
import { CELLS, createPathTable, FIRST_ROW, QUESTION_MARK } from "../core/path-table";
import { emptyRequest } from "../core/request";
import { newArray } from "../platform/native";
import { textOf } from "../platform/slice";
import { endTrace } from "../platform/steps";
import { host, method, url } from "./incoming";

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

/** Of the newest policy's path table. */
const cells = newArray<number>("uint16_t", CELLS);

function clear(): void {
  ffi.fill(cells, 2 * CELLS);
}

/** The row at which the request's path ends, or `FIRST_ROW` if the table does not know it. */
export function findRow(): number {
  let row = FIRST_ROW;
  for (const index of $range(0, url.length - 1)) {
    const next = cells[(row << 8) + url.data[index]];
    if (next === 0) return url.data[index] === QUESTION_MARK ? row : FIRST_ROW;
    row = next;
  }
  return row;
}

export function createSpots(policy: EdgePolicy): Spots {
  const placeOf = createRouter(policy);
  const namesHosts = policy.routes.some(({ hosts }) => hosts.length > 0);
  const request = emptyRequest();
  const spots = new LuaMap<Place, Spot>();
  const settled = new LuaMap<number, Spot | undefined>();
  const patternsByRow = new LuaMap<number, readonly number[] | undefined>();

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

  clear();
  const table = createPathTable(policy.paths, {
    cells,
    clear,
    onRow(row, patterns) {
      patternsByRow.set(row, patterns);
      settled.set(
        row,
        patterns === undefined || dependsOnRequest(policy, patterns) ? undefined : spotOf(patterns),
      );
    },
  });

  function match(text: string): readonly number[] {
    endTrace();
    return table(text, normalisePath(text));
  }

  return {
    settled,
    workOut(row) {
      request.method = textOf(method);
      if (namesHosts) request.host = textOf(host);
      return spotOf(patternsByRow.get(row) ?? match(textOf(url)));
    },
  };
}
