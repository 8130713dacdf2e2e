/**
 * The counters of limits, shared by all workers. They lie in a flat table in the memory of a shared dict that is
 * otherwise unused: a new key in the dict's own tree costs more than all the rest of a request's check.
 */
import * as ffi from "ffi";
import { counters as health } from "../platform/health";
import { bind } from "../platform/native";
import { now, sharedDict } from "../platform/nginx";
import { endTrace } from "../platform/steps";

/** A counter is known by two hashes of its key, and by the second at which its period ends. */
interface Counter {
  low: number;
  high: number;
  ends: number;
  count: number;
}

/** @noSelf */
interface Nginx {
  http_lua_ffi_shdict_udata_to_zone(dict: unknown): { memory: Pointer; size: number };
  murmur_hash2(bytes: string, length: number): number;
  hash_key_lc(bytes: string, length: number): number;
  shmtx_lock(mutex: Pointer): void;
  shmtx_unlock(mutex: Pointer): void;
}

// How an ngx_shm_zone_t begins. A mutex with all but its lock at zero yields while it waits.
ffi.cdef(`
typedef struct { void *data; uint8_t *memory; size_t size; } crawlbrake_zone;
typedef struct { void *lock; uint8_t rest[128]; } crawlbrake_mutex;
typedef struct { int32_t low, high; uint32_t ends, count; } crawlbrake_counter;`);

const nginx = bind<Nginx>(
  {
    http_lua_ffi_shdict_udata_to_zone: "crawlbrake_zone *(void *)",
    murmur_hash2: "int32_t (const char *, size_t)",
    hash_key_lc: "int32_t (const char *, size_t)",
    shmtx_lock: "void (void *)",
    shmtx_unlock: "void (void *)",
  },
  "ngx_",
);

/** A key has four places, which fill one cache line. */
const PLACES = 4;
const LINE_BYTES = 64;

/** Gives a function that adds one to a subject's counter for the period that ends at `until`, and gives its value. */
export function createCounter(): (this: void, name: string, subject: string, until: number) => number {
  const zone = nginx.http_lua_ffi_shdict_udata_to_zone((sharedDict("counters") as unknown as unknown[])[0]);
  // nginx keeps its own records in under a fiftieth of the zone, at its start, beginning with the zone's lock.
  // The master frees that lock if a worker dies holding it.
  const linesInZone = (tonumber(zone.size) as number) / LINE_BYTES;
  const reserved = Math.ceil(linesInZone / 16);
  const lines = linesInZone - reserved;
  const table = ffi.cast<CArray<Counter>>(
    "crawlbrake_counter *",
    advance(zone.memory, reserved * LINE_BYTES),
  );
  const mutex = ffi.new<Pointer & { lock: Pointer }>("crawlbrake_mutex");
  mutex.lock = zone.memory;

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
    const salt = nginx.murmur_hash2(name, name.length);
    const low = nginx.murmur_hash2(subject, subject.length) ^ salt;
    const high = nginx.hash_key_lc(subject, subject.length);
    const first = ((low >>> 1) % lines) * PLACES;
    nginx.shmtx_lock(mutex);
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
    nginx.shmtx_unlock(mutex);
    return count;
  };
}
