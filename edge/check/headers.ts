/** Finds the request headers that matter in one pass, and makes strings of only those that are asked for. */
import * as ffi from "ffi";
import { bytesOf } from "../platform/native";
import type { RawHeader } from "../platform/nginx";
import { native } from "../platform/nginx";

export const TAG_HEADER = "Crawlbrake-Tag";

/** Tells names apart by their length and five of their letters, in either case. */
function signature(name: CArray<number>, length: number): number {
  const head = ((name[0] & 31) << 5) | (name[length >>> 1] & 31);
  const tail = ((name[length - 3] & 31) << 10) | ((name[length - 2] & 31) << 5) | (name[length - 1] & 31);
  return ((length & 63) << 25) | (head << 15) | tail;
}

const bits: Record<number, number | undefined> = {};
let nextBit = 0;

function watch(name: string): number {
  bits[signature(bytesOf(name), name.length)] = nextBit;
  return nextBit++;
}

export const ACCEPT = watch("Accept");
export const ACCEPT_ENCODING = watch("Accept-Encoding");
export const ACCEPT_LANGUAGE = watch("Accept-Language");
export const CLIENT_HINTS = watch("Sec-CH-UA");
export const CONTENT_LENGTH = watch("Content-Length");
export const CONTENT_TYPE = watch("Content-Type");
export const COOKIE = watch("Cookie");
export const FETCH_DEST = watch("Sec-Fetch-Dest");
export const FETCH_SITE = watch("Sec-Fetch-Site");
export const FORWARDED_FOR = watch("X-Forwarded-For");
export const REFERER = watch("Referer");
export const TAG = watch(TAG_HEADER);
export const TRANSFER_ENCODING = watch("Transfer-Encoding");
export const USER_AGENT = watch("User-Agent");

const truncated = ffi.new<Pointer>("int[1]");
const positions = ffi.new<CArray<number>>("int[32]");
let capacity = 64;
let headers = ffi.new<CArray<RawHeader>>("crawlbrake_header[?]", capacity);
let count = 0;
let present = 0;
let repeated = 0;

/** The functions below speak of the request last scanned, until nginx turns to another. */
export function scanHeaders(r: Pointer): void {
  count = native.req_get_headers_count(r, 0, truncated);
  if (count > capacity) {
    capacity = 2 * count;
    headers = ffi.new("crawlbrake_header[?]", capacity);
  }
  native.req_get_headers(r, headers, count, 1);
  let seen = 0;
  let seenAgain = 0;
  for (let index = count - 1; index >= 0; index--) {
    const name = headers[index].name;
    const header = name.len < 3 ? undefined : bits[signature(name.data, name.len)];
    if (header === undefined) continue;
    positions[header] = index;
    seenAgain |= seen & (1 << header);
    seen |= 1 << header;
  }
  present = seen;
  repeated = seenAgain;
}

/** 1 or 0. */
export function sent(header: number): number {
  return (present >>> header) & 1;
}

/** The first value of a header, or the empty string. */
export function headerValue(header: number): string {
  if (sent(header) === 0) return "";
  const value = headers[positions[header]].value;
  return ffi.string(value.data, value.len);
}

/** All Cookie headers as one. */
export function cookieHeader(): string {
  if (((repeated >>> COOKIE) & 1) === 0) return headerValue(COOKIE);
  const values: string[] = [];
  for (let index = 0; index < count; index++) {
    const { name, value } = headers[index];
    if (ffi.string(name.data, name.len).toLowerCase() === "cookie")
      values.push(ffi.string(value.data, value.len));
  }
  return values.join("; ");
}
