/** One worker's view of the gateway's decisions and counters, as the gate needs it. */
import { parseRecords } from "../core/feed";
import type { GateDecision, GateState } from "../core/gate";
import type { Shape } from "../core/shape";
import { parseShape, rangeIn, sortShapes } from "../core/shape";
import { HASH_DIGITS, ipPart, networkPart, PART_JOINER } from "../core/subject";
import { Cache } from "../platform/cache";
import { createHmac } from "../platform/crypto";
import { endTrace } from "../platform/steps";
import { forgetAddresses, forgetAllAddresses } from "./address-table";
import { createCounter } from "./counters";
import type { Marks } from "./marks";
import type { Store } from "./store";
import { CHANGES_KEPT } from "./store";

export interface WorkerState extends GateState {
  /** Takes in what the feed has changed. It costs nothing when called again in the same millisecond. */
  catchUp(this: void, time: number): void;
  isMarked: Marks["isMarked"];
  /** Whether any decision's subject has a part that covers an IPv4 address. */
  namesAddress(this: void, address: number): boolean;
  /** The shapes that have decisions, as `sortShapes` gives them. The gate's `shapes` is one of these. */
  sortedShapes: Shape[][];
}

const CACHE_BYTES = 8 * 2 ** 20;

function forgetAddressesIn(subject: string): void {
  for (const part of subject.split(PART_JOINER)) {
    const range = rangeIn(part);
    if (typeof range?.first === "number") forgetAddresses(range.first, 2 ** (32 - range.bits));
  }
}

export function createWorkerState(store: Store, subjectKey: string): WorkerState {
  const hashes = new Cache(CACHE_BYTES, createHmac(subjectKey, HASH_DIGITS));
  const decisions = new Cache<GateDecision[] | false>(CACHE_BYTES, (subject) => {
    const records = store.recordsOf(subject);
    return records !== undefined && parseRecords(records);
  });
  let v4Prefixes = new LuaSet<number>();
  let lastTime = 0;
  let lastChange = -CHANGES_KEPT;
  let firstShapeEnd = 0;

  function forgetChanged(newest: number): void {
    // Half of the kept changes are slack, for those made while this reads.
    if (newest - lastChange > CHANGES_KEPT / 2) {
      decisions.clear();
      return forgetAllAddresses();
    }
    for (let change = lastChange + 1; change <= newest; change++) {
      for (const subject of store.changed(change).split(" ")) {
        decisions.forget(subject);
        forgetAddressesIn(subject);
      }
    }
  }

  function readShapes(time: number): void {
    const running = Object.entries(store.shapeEnds()).filter(([, end]) => (end as number) > time);
    firstShapeEnd = Math.min(Infinity, ...running.map(([, end]) => end as number));
    const shapes = running.map(([name]) => parseShape(name));
    state.sortedShapes = sortShapes(shapes);
    v4Prefixes = new LuaSet();
    for (const { prefix } of shapes.flatMap((shape) => shape.parts)) {
      if (prefix?.v4 === true) v4Prefixes.add(prefix.bits);
    }
  }

  const state: WorkerState = {
    shapes: [],
    sortedShapes: sortShapes([]),
    hash: (bytes) => hashes.get(bytes),
    decisionsOn(subject) {
      const found = decisions.get(subject);
      return found === false ? undefined : found;
    },
    count: createCounter(),
    isMarked: store.marks.isMarked,
    namesAddress(address) {
      for (const bits of v4Prefixes) if (store.names(networkPart(address, bits))) return true;
      return store.names(ipPart(address));
    },
    catchUp(time) {
      if (time === lastTime) return;
      lastTime = time;
      const newest = store.lastChange();
      if (newest === lastChange && time < firstShapeEnd) return;
      endTrace();
      forgetChanged(newest);
      readShapes(time);
      lastChange = newest;
    },
  };
  return state;
}
