/**
 * Memory that all workers share, taken from a shared dict that is otherwise unused: a look-up in the dict's own tree
 * costs more than all the rest of a request's check.
 */
import * as ffi from "ffi";
import { bind } from "../platform/native";
import { sharedDict } from "../platform/nginx";

export interface Area {
  memory: Pointer;
  bytes: number;
}

// How an ngx_shm_zone_t begins.
ffi.cdef("typedef struct { void *data; uint8_t *memory; size_t size; } crawlbrake_zone;");

const { udata_to_zone } = bind<{
  udata_to_zone(this: void, dict: unknown): { memory: Pointer; size: number };
}>({ udata_to_zone: "crawlbrake_zone *(void *)" }, "ngx_http_lua_ffi_shdict_");

/** nginx keeps its own records in under a fiftieth of the zone, at its start, beginning with the zone's lock. */
export function sharedAreas(): { lock: Pointer; marks: Area; counters: Area } {
  const { memory, size } = udata_to_zone((sharedDict("counters") as unknown as unknown[])[0]);
  const share = (tonumber(size) as number) / 32;
  return {
    lock: memory,
    marks: { memory: advance(memory, share), bytes: share },
    counters: { memory: advance(memory, 2 * share), bytes: 30 * share },
  };
}
