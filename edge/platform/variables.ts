/** nginx's variables. `ngx.var` would hash the name at each reading, and make a string of the value. */
import * as ffi from "ffi";
import { bind } from "./native";
import type { Slice } from "./slice";
import { newSlice, textOf } from "./slice";

/** A name as nginx looks it up: an `ngx_str_t`, then its hash and its bytes. */
export interface Variable extends Pointer {
  length: number;
  data: Pointer;
  key: Pointer;
  bytes: Pointer;
}

interface Nginx {
  hash_key(this: void, name: string, length: number): Pointer;
  /** The value's `length` has flags in its top bits. */
  http_get_variable(this: void, r: Pointer, name: Variable, key: Pointer): Slice | undefined;
  atoof(this: void, digits: Pointer, length: number): number;
}

ffi.cdef("typedef struct { size_t length; char *data; uintptr_t key; char bytes[24]; } crawlbrake_variable;");

const { hash_key, http_get_variable, atoof } = bind<Nginx>(
  {
    hash_key: "uintptr_t (const char *, size_t)",
    http_get_variable: "crawlbrake_slice *(void *, void *, uintptr_t)",
    atoof: "int64_t (const void *, size_t)",
  },
  "ngx_",
);

const LENGTH_BITS = 0x0fffffff;
const CACHED_BIT = 1 << 28;
const NOT_FOUND_BIT = 1 << 30;
const value = newSlice();

export function variableNamed(name: string): Variable {
  const variable = ffi.new<Variable>("crawlbrake_variable");
  ffi.copy(variable.bytes, name, name.length);
  variable.data = variable.bytes;
  variable.length = name.length;
  variable.key = hash_key(name, name.length);
  return variable;
}

/** Points a slice at a variable's value, which is empty when it is not set. */
export function readVariable(r: Pointer, variable: Variable, into: Slice): void {
  const found = http_get_variable(r, variable, variable.key);
  if (found === undefined || (found.length & NOT_FOUND_BIT) !== 0) into.length = 0;
  else {
    into.length = found.length & LENGTH_BITS;
    into.data = found.data;
    // Or nginx would keep this value, even after a location's realip had changed the address.
    found.length &= ~CACHED_BIT;
  }
}

export function variableText(r: Pointer, variable: Variable): string {
  readVariable(r, variable, value);
  return textOf(value);
}

/** -1 when it is no whole number. */
export function variableNumber(r: Pointer, variable: Variable): number {
  readVariable(r, variable, value);
  return tonumber(atoof(value.data, value.length)) as number;
}
