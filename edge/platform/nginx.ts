/** Reads nginx's state through the C functions behind `ngx.var` and `ngx.req`, without their wrappers' cost. */
import * as ffi from "ffi";
import { bind, newBytes } from "./native";

export interface RawString {
  len: number;
  data: CArray<number>;
}

export interface RawHeader {
  name: RawString;
  value: RawString;
}

/** @noSelf */
interface LuaModule {
  now(): number;
  var_get(
    r: Pointer,
    name: string,
    size: number,
    scratch: Pointer,
    capture: 0,
    value: Pointer,
    length: Pointer,
    error: Pointer,
  ): number;
  var_set(
    r: Pointer,
    name: string,
    size: number,
    scratch: Pointer,
    value: string,
    length: number,
    error: Pointer,
    errorSize: Pointer,
  ): number;
  req_get_headers_count(r: Pointer, most: number, truncated: Pointer): number;
  req_get_headers(r: Pointer, out: Pointer, count: number, raw: 1): number;
  req_is_internal(r: Pointer): number;
  req_start_time(r: Pointer): number;
  is_subrequest(r: Pointer): number;
  get_resp_status(r: Pointer): number;
}

ffi.cdef(`
  typedef struct { int len; const uint8_t *data; } crawlbrake_string;
  typedef struct { crawlbrake_string name, value; } crawlbrake_header;
  volatile unsigned long *crawlbrake_active asm("ngx_stat_active");
`);

export const native = bind<LuaModule>(
  {
    now: "double (void)",
    var_get: "int (void *, const char *, size_t, void *, int, void *, void *, void *)",
    var_set: "int (void *, const char *, size_t, void *, const char *, size_t, void *, void *)",
    req_get_headers_count: "int (void *, int, void *)",
    req_get_headers: "int (void *, void *, int, int)",
    req_is_internal: "int (void *)",
    req_start_time: "double (void *)",
    is_subrequest: "int (void *)",
    get_resp_status: "int (void *)",
  },
  "ngx_http_lua_ffi_",
);

const SCRATCH_BYTES = 256;
const scratch = newBytes(SCRATCH_BYTES);
const errorText = newBytes(SCRATCH_BYTES);
const value = ffi.new<CArray<Pointer>>("const char *[1]");
const size = ffi.new<CArray<number>>("size_t[1]");

/** Milliseconds since the epoch, as of this turn of the event loop. */
export function now(): number {
  return Math.floor(native.now() * 1000 + 0.5);
}

/** Empty when it is not set. */
export function variable(r: Pointer, name: string): string {
  const failed = native.var_get(r, name, name.length, scratch, 0, value, size, errorText);
  return failed === 0 ? ffi.string(value[0], size[0]) : "";
}

export function setVariable(r: Pointer, name: string, text: string): void {
  size[0] = SCRATCH_BYTES;
  if (native.var_set(r, name, name.length, scratch, text, text.length, errorText, size) !== 0)
    error(ffi.string(errorText, size[0]));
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
  return libc.gethostname(scratch, SCRATCH_BYTES) === 0 ? ffi.string(scratch) : "";
}

export function sharedDict(name: "decisions" | "counters" | "solutions" | "state"): SharedDict {
  return ngx.shared[`crawlbrake_${name}`] ?? error("include a generated crawlbrake file in the http block");
}
