/** Reads nginx's state through the C functions behind `ngx.req` and the like, without their wrappers' cost. */
import * as ffi from "ffi";
import { bind, newBytes } from "./native";

interface LuaModule {
  now(this: void): number;
  req_get_headers_count(this: void, r: Pointer, most: number, truncated: Pointer): number;
  req_get_headers(this: void, r: Pointer, out: Pointer, count: number, raw: 1): number;
  req_is_internal(this: void, r: Pointer): number;
  req_start_time(this: void, r: Pointer): number;
  is_subrequest(this: void, r: Pointer): number;
  get_resp_status(this: void, r: Pointer): number;
}

ffi.cdef('volatile unsigned long *crawlbrake_active asm("ngx_stat_active");');

const LONGEST_HOST_NAME = 255;

const native = bind<LuaModule>(
  {
    now: "double (void)",
    req_get_headers_count: "int (void *, int, void *)",
    req_get_headers: "int (void *, void *, int, int)",
    req_is_internal: "int (void *)",
    req_start_time: "double (void *)",
    is_subrequest: "int (void *)",
    get_resp_status: "int (void *)",
  },
  "ngx_http_lua_ffi_",
);

export const { req_get_headers_count, req_get_headers, req_is_internal, req_start_time } = native;
export const { is_subrequest, get_resp_status } = native;
const seconds = native.now;

export const { murmur_hash2 } = bind<{
  murmur_hash2(this: void, bytes: Pointer | string, length: number): number;
}>({ murmur_hash2: "int32_t (const void *, size_t)" }, "ngx_");

/** Milliseconds since the epoch, as of this turn of the event loop. */
export function now(): number {
  return Math.floor(seconds() * 1000 + 0.5);
}

const symbols = ffi.C as { crawlbrake_active: CArray<number> };
const [countsConnections] = pcall(() => symbols.crawlbrake_active);

/** Over all workers. 0 in an nginx that was built without stub_status. */
export function activeConnections(): number {
  return countsConnections ? (tonumber(symbols.crawlbrake_active[0]) as number) : 0;
}

export function hostName(): string {
  const libc = bind<{ gethostname(this: void, out: Pointer, size: number): number }>({
    gethostname: "int (void *, size_t)",
  });
  const name = newBytes(LONGEST_HOST_NAME + 1);
  return libc.gethostname(name, LONGEST_HOST_NAME) === 0 ? ffi.string(name) : "";
}

export function sharedDict(name: "decisions" | "counters" | "solutions" | "state"): SharedDict {
  return ngx.shared[`crawlbrake_${name}`] ?? error("include a generated crawlbrake file in the http block");
}
