/** nginx's variables, each read by its own function. `ngx.var` would look the name up, and make a string of the value. */
import * as ffi from "ffi";
import { bind } from "./native";
import type { Slice } from "./slice";
import { newSlice, textOf } from "./slice";

/** An `ngx_http_variable_t`. */
export interface Variable extends Pointer {
  /** It leaves flags in the top bits of `into.length`. */
  get(this: void, r: Pointer, into: Slice, data: Pointer): void;
  data: Pointer;
}

interface Nginx {
  hash_key(this: void, name: string, length: number): Pointer;
  hash_find(this: void, hash: Pointer, key: Pointer, name: string, length: number): Variable | undefined;
  atoof(this: void, digits: Pointer, length: number): number;
}

interface Symbols {
  crawlbrake_cycle: CArray<CArray<CArray<CArray<{ variables: Pointer }>>>>;
  crawlbrake_http_module: { index: number };
}

// How nginx's own structures begin, on the way to its table of variables.
ffi.cdef(`
typedef struct { void *name[2], *set; void (*get)(void *, void *, void *); void *data; } crawlbrake_variable;
typedef struct { void *servers[5], *phases[3], *headers[2], *variables[2]; } crawlbrake_core_conf;
crawlbrake_core_conf *****crawlbrake_cycle asm("ngx_cycle");
struct { size_t context_index, index; } crawlbrake_http_module asm("ngx_http_module");`);

const { hash_key, hash_find, atoof } = bind<Nginx>(
  {
    hash_key: "uintptr_t (const char *, size_t)",
    hash_find: "crawlbrake_variable *(void *, uintptr_t, const char *, size_t)",
    atoof: "int64_t (const void *, size_t)",
  },
  "ngx_",
);

const LENGTH_BITS = 0x0fffffff;
const value = newSlice();

/** One of nginx's own. Their table is there only once a worker has started. */
export function variableNamed(name: string): Variable {
  const { crawlbrake_cycle: cycle, crawlbrake_http_module: http } = ffi.C as Symbols;
  const core = cycle[0][http.index][0][0];
  const variable = hash_find(core.variables, hash_key(name, name.length), name, name.length);
  return variable === undefined ? error(`this nginx has no $${name}`) : variable;
}

/** Points a slice at a variable's value, which is empty when it is not set. */
export function readVariable(r: Pointer, variable: Variable, into: Slice): void {
  into.length = 0;
  variable.get(r, into, variable.data);
  into.length &= LENGTH_BITS;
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
