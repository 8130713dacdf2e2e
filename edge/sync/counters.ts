/** The counters of limits, in a flat table that all workers share. */
import * as ffi from "ffi";
import type { GateState } from "../core/gate";
import { counters as health } from "../platform/health";
import { bind, newArray } from "../platform/native";
import { murmur_hash2, now } from "../platform/nginx";
import { endTrace } from "../platform/steps";
import { sharedAreas } from "./zone";

/** A counter is known by two hashes of its key, and by the second at which its period ends. */
interface Counter {
  low: number;
  high: number;
  ends: number;
  count: number;
}

interface Nginx {
  hash_key_lc(this: void, bytes: Pointer | string, length: number): number;
  shmtx_lock(this: void, mutex: Pointer): void;
  shmtx_unlock(this: void, mutex: Pointer): void;
}

// A mutex with all but its lock at zero yields while it waits.
ffi.cdef(`
typedef struct { void *lock; uint8_t rest[128]; } crawlbrake_mutex;
typedef struct { int32_t low, high; uint32_t ends, count; } crawlbrake_counter;`);

const { hash_key_lc, shmtx_lock, shmtx_unlock } = bind<Nginx>(
  {
    hash_key_lc: "int32_t (const void *, size_t)",
    shmtx_lock: "void (void *)",
    shmtx_unlock: "void (void *)",
  },
  "ngx_",
);

/** A key has four places, which fill one cache line. */
const PLACES = 4;
const LINE_BYTES = 64;

export function createCounter(): GateState["count"] {
  const { lock, counters } = sharedAreas();
  const lines = counters.bytes / LINE_BYTES;
  const table = ffi.cast<CArray<Counter>>("crawlbrake_counter *", counters.memory);
  // The master frees the zone's lock if a worker dies holding it.
  const mutex = newArray<{ lock: Pointer }>("crawlbrake_mutex", 1);
  mutex[0].lock = lock;
  const address = newArray<number>("uint32_t", 1);

  /** Takes a place that has run out, or else that of the lowest count, so that a flood cannot push out an offender. */
  function placeAmong(first: number, low: number, high: number, ends: number, second: number): Counter {
    endTrace();
    let spare = table[first];
    for (const place of $range(first, first + PLACES - 1)) {
      const counter = table[place];
      if (counter.low === low && counter.high === high && counter.ends === ends) return counter;
      if (spare.ends >= second && (counter.ends < second || counter.count < spare.count)) spare = counter;
    }
    if (spare.ends >= second) health.counterEvictions++;
    spare.count = 0;
    return spare;
  }

  return (name, subject, until) => {
    const ends = Math.ceil(until / 1000);
    const second = Math.floor(now() / 1000) + 1;
    const isText = typeof subject === "string";
    if (!isText) address[0] = subject;
    const key = isText ? subject : address;
    const length = isText ? subject.length : 4;
    const low = murmur_hash2(key, length) ^ murmur_hash2(name, name.length);
    const high = hash_key_lc(key, length);
    const first = ((low >>> 1) % lines) * PLACES;
    shmtx_lock(mutex);
    let counter = table[first];
    if (counter.low !== low || counter.high !== high || counter.ends !== ends) {
      const isLineFree =
        Math.max(counter.ends, table[first + 1].ends, table[first + 2].ends, table[first + 3].ends) < second;
      if (isLineFree) counter.count = 0;
      else counter = placeAmong(first, low, high, ends, second);
      counter.low = low;
      counter.high = high;
      counter.ends = ends;
    }
    const count = counter.count + 1;
    counter.count = count;
    shmtx_unlock(mutex);
    return count;
  };
}
