/** The requests of the batch that this worker is filling, encoded. */
import * as ffi from "ffi";
import type { BatchWriter } from "../core/batch";
import { LARGEST_REQUEST, LONGEST_STRING, writeRequest } from "../core/batch";
import type { Request } from "../core/request";
import { newBytes } from "../platform/native";

const FULL_BYTES = 256 * 1024;

export const bytes = newBytes(FULL_BYTES + LARGEST_REQUEST);
export const filled = ffi.new<{ length: number; requests: number }>("struct { int length, requests; }");

function claim(size: number): Pointer {
  const at = filled.length;
  filled.length = at + size;
  return advance(bytes, at);
}

const writer: BatchWriter = {
  u8(value) {
    ffi.cast<CArray<number>>("uint8_t *", claim(1))[0] = value;
  },
  u16(value) {
    ffi.cast<CArray<number>>("uint16_t *", claim(2))[0] = value;
  },
  u32(value) {
    ffi.cast<CArray<number>>("int32_t *", claim(4))[0] = value;
  },
  f64(value) {
    ffi.cast<CArray<number>>("double *", claim(8))[0] = value;
  },
  string(text) {
    const length = Math.min(text.length, LONGEST_STRING);
    writer.u16(length);
    ffi.copy(claim(length), text, length);
  },
};

/** Gives whether the buffer is now full. It must then be emptied before the next request. */
export function append(request: Request): boolean {
  if (filled.length >= FULL_BYTES) error("the batch buffer was not emptied");
  writeRequest(writer, request);
  filled.requests++;
  return filled.length >= FULL_BYTES;
}
