import * as ffi from "ffi";

/**
 * Declares C functions, given as `name: "result (parameters)"`. Each gets a name of ours, since declarations
 * are shared by all of an nginx's Lua and another library may spell the same function differently.
 */
export function bind<T>(signatures: Record<keyof T, string>, prefix = "", library: unknown = ffi.C): T {
  const bound: Record<string, unknown> = {};
  for (const [name, signature] of Object.entries<string>(signatures)) {
    const parameters = signature.indexOf("(");
    const alias = `crawlbrake_${prefix}${name}`;
    ffi.cdef(
      `${signature.substring(0, parameters)} ${alias}${signature.substring(parameters)} asm("${prefix}${name}");`,
    );
    bound[name] = (library as Record<string, unknown>)[alias];
  }
  return bound as T;
}

export function newBytes(length: number): CArray<number> {
  return ffi.new("uint8_t[?]", length);
}

/** An array that is never freed. LuaJIT takes a pointer for a constant, and would look an array up at each use. */
export function newArray<T>(type: string, length: number): CArray<T> {
  const array = ffi.new<Pointer>(`${type}[?]`, length);
  (debug.getregistry() as unknown as LuaSet<Pointer>).add(array);
  return ffi.cast(`${type} *`, array);
}

/** With a zero byte after them. */
export function bytesOf(text: string): CArray<number> {
  const bytes = newBytes(text.length + 1);
  ffi.copy(bytes, text, text.length);
  return bytes;
}

const ADDRESS = ffi.typeof("intptr_t");

export function addressOf(pointer: Pointer | undefined): number {
  return tonumber(ffi.cast(ADDRESS, pointer)) as number;
}
