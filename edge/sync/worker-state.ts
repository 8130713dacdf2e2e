/** One worker's view of the gateway's decisions and counters, as the gate needs it. */
import { parseRecords } from "../core/feed";
import type { GateDecision, GateState } from "../core/gate";
import { parseShape } from "../core/shape";
import { HASH_DIGITS } from "../core/subject";
import { Cache } from "../platform/cache";
import { createHmac } from "../platform/crypto";
import { counters } from "../platform/health";
import { now, sharedDict } from "../platform/nginx";
import type { Store } from "./store";
import { CHANGES_KEPT } from "./store";

export interface WorkerState extends GateState {
  /** Takes in what the feed has changed. It costs nothing when called again in the same millisecond. */
  catchUp(this: void, time: number): void;
}

const CACHE_BYTES = 8 * 2 ** 20;

export function createWorkerState(store: Store, subjectKey: string): WorkerState {
  const counts = sharedDict("counters");
  const hashes = new Cache(CACHE_BYTES, createHmac(subjectKey, HASH_DIGITS));
  const decisions = new Cache<GateDecision[] | false>(CACHE_BYTES, (subject) => {
    const records = store.recordsOf(subject);
    return records !== undefined && parseRecords(records);
  });
  let lastTime = 0;
  let lastChange = -CHANGES_KEPT;
  let firstShapeEnd = 0;

  function forgetChanged(newest: number): void {
    // Half of the kept changes are slack, for those made while this reads.
    if (newest - lastChange > CHANGES_KEPT / 2) return decisions.clear();
    for (let change = lastChange + 1; change <= newest; change++) {
      for (const subject of store.changed(change).split(" ")) decisions.forget(subject);
    }
  }

  function readShapes(time: number): void {
    const running = Object.entries(store.shapeEnds()).filter(([, end]) => (end as number) > time);
    state.shapes = running.map(([name]) => parseShape(name));
    firstShapeEnd = Math.min(Infinity, ...running.map(([, end]) => end as number));
  }

  const state: WorkerState = {
    shapes: [],
    hash: (bytes) => hashes.get(bytes),
    decisionsOn(subject) {
      const found = decisions.get(subject);
      return found === false ? undefined : found;
    },
    count(key, until) {
      const [count, , evicted] = counts.incr(key, 1, 0, (until - now()) / 1000 + 1);
      if (evicted || count === undefined) counters.counterEvictions++;
      return count ?? 0;
    },
    catchUp(time) {
      if (time === lastTime) return;
      lastTime = time;
      const newest = store.lastChange();
      if (newest === lastChange && time < firstShapeEnd) return;
      forgetChanged(newest);
      readShapes(time);
      lastChange = newest;
    },
  };
  return state;
}
