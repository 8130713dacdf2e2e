/** A request in the batch format of core/batch.ts. It is written at the check, and completed in the log phase. */
import * as ffi from "ffi";
import { CONTENT_TYPE, header, REFERER, USER_AGENT } from "../check/headers";
import { address, host, method, pass, session, url, user } from "../check/incoming";
import { HEAD_BYTES, LONGEST_STRING, STRING_FIELDS } from "../core/batch";
import { newBytes } from "../platform/native";
import type { Slice } from "../platform/slice";

export interface Head extends Pointer {
  time: number;
  bytes: number;
  traits: number;
  status: number;
  flags: number;
  verdict: number;
}

export interface RequestRecord {
  buffer: CArray<number>;
  capacity: number;
  length: number;
}

ffi.cdef(`typedef struct __attribute__((packed)) {
  double time; int32_t bytes, traits; uint16_t status, flags; uint8_t verdict;
} crawlbrake_head;`);

const HEAD = ffi.typeof("crawlbrake_head *");
const LENGTH = ffi.typeof("uint16_t *");
const SPARE_BYTES = 512;

export function headOf(record: RequestRecord): Head {
  return ffi.cast(HEAD, record.buffer);
}

/** Writes a string at `to`, and gives where it ends. */
function putBytes(to: Pointer, bytes: Pointer | string, length: number): Pointer {
  const kept = Math.min(length, LONGEST_STRING);
  ffi.cast<CArray<number>>(LENGTH, to)[0] = kept;
  ffi.copy(advance(to, 2), bytes, kept);
  return advance(to, 2 + kept);
}

function put(to: Pointer, slice: Slice): Pointer {
  return putBytes(to, slice.data, slice.length);
}

function grow(record: RequestRecord, needed: number): void {
  const buffer = newBytes(needed + SPARE_BYTES);
  ffi.copy(buffer, record.buffer, record.length);
  record.buffer = buffer;
  record.capacity = needed + SPARE_BYTES;
}

/** Writes the incoming request's strings, with an empty body. */
export function writeStrings(record: RequestRecord): void {
  const referer = header(REFERER);
  const userAgent = header(USER_AGENT);
  const contentType = header(CONTENT_TYPE);
  const lineBytes = address.length + method.length + host.length + url.length;
  const headerBytes = referer.length + userAgent.length + contentType.length + session.length + user.length;
  const needed = HEAD_BYTES + 2 * STRING_FIELDS.length + lineBytes + headerBytes + pass.length;
  if (needed > record.capacity) grow(record, needed);
  let end = put(advance(record.buffer, HEAD_BYTES), address);
  end = put(end, method);
  end = put(end, host);
  end = put(end, url);
  end = put(end, referer);
  end = put(end, userAgent);
  end = put(end, contentType);
  end = put(end, session);
  end = put(end, user);
  end = put(end, pass);
  record.length = distance(putBytes(end, "", 0), record.buffer);
}

/** Puts a body in place of the empty one. */
export function writeBody(record: RequestRecord, bytes: Pointer | string, length: number): void {
  if (record.length + length > record.capacity) grow(record, record.length + length);
  putBytes(advance(record.buffer, record.length - 2), bytes, length);
  record.length += length;
}

export function addressIn(record: RequestRecord): string {
  const at = advance(record.buffer, HEAD_BYTES);
  return ffi.string(advance(at, 2), ffi.cast<CArray<number>>(LENGTH, at)[0]);
}
