/** Bytes that stay in nginx's memory. Making Lua strings of them, and collecting those, is the dearest work here. */
import * as ffi from "ffi";
import { addressOf, bind, newArray } from "./native";

export interface Slice extends Pointer {
  length: number;
  data: CArray<number>;
}

interface Libc {
  strstr(this: void, haystack: Pointer, needle: string): Pointer | undefined;
  memchr(this: void, haystack: Pointer, byte: number, length: number): Pointer | undefined;
  memcmp(this: void, bytes: Pointer, text: string, length: number): number;
}

// As in the Lua module's own strings. Where a `size_t` is written to `length`, its high half falls in the padding.
ffi.cdef("typedef struct { int length; const uint8_t *data; } crawlbrake_slice;");

const { strstr, memchr, memcmp } = bind<Libc>({
  strstr: "const uint8_t *(const void *, const char *)",
  memchr: "const uint8_t *(const void *, int, size_t)",
  memcmp: "int (const void *, const char *, size_t)",
});

export const NO_BYTES = newArray<number>("uint8_t", 1);

export function newSlice(): Slice {
  const slice = ffi.new<Slice>("crawlbrake_slice");
  slice.data = NO_BYTES;
  return slice;
}

export function textOf(slice: Slice): string {
  return ffi.string(slice.data, slice.length);
}

/** 1, or 0 if it is empty, with no branch to split a trace. */
export function isFilled(slice: Slice): number {
  return -slice.length >>> 31;
}

/** Where `text` first is at or after `from`, or -1. Like `holds`, it is for headers, which end in a zero byte. */
export function indexIn(slice: Slice, text: string, from: number): number {
  const found = strstr(advance(slice.data, from), text);
  return found === undefined ? -1 : distance(found, slice.data);
}

/** 1 if the slice holds `text`, and otherwise 0. */
export function holds(slice: Slice, text: string): number {
  return Math.min(addressOf(strstr(slice.data, text)), 1);
}

/** Where `byte` first is at or after `from`, or the slice's end. */
export function endAt(slice: Slice, byte: number, from: number): number {
  const found = memchr(advance(slice.data, from), byte, slice.length - from);
  return found === undefined ? slice.length : distance(found, slice.data);
}

export function endsWith(slice: Slice, text: string): boolean {
  const at = slice.length - text.length;
  return at >= 0 && memcmp(advance(slice.data, at), text, text.length) === 0;
}
