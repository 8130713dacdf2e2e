/** Finds the request headers that matter in one pass, and makes strings of only those that are asked for. */
import * as ffi from "ffi";
import { bytesOf, newArray, newBytes } from "../platform/native";
import { req_get_headers, req_get_headers_count } from "../platform/nginx";
import type { Slice } from "../platform/slice";
import { newSlice, NO_BYTES, textOf } from "../platform/slice";
import { endTrace } from "../platform/steps";

ffi.cdef(`
typedef struct { crawlbrake_slice name, value; } crawlbrake_header;
typedef struct { int at, times; } crawlbrake_found;`);

export const TAG_HEADER = "Crawlbrake-Tag";

const SLOTS = 256;
const signatures = newArray<number>("int", SLOTS);
const watched = newArray<number>("uint8_t", SLOTS);
let lastWatched = 0;

/** Tells names apart by their length and five of their letters, in either case. */
function signatureOf(name: CArray<number>, length: number): number {
  const head = ((name[0] & 31) << 10) | ((name[length >>> 2] & 31) << 5) | (name[length >>> 1] & 31);
  return (
    ((length & 63) << 25) |
    (head << 10) |
    ((name[(length >>> 1) + (length >>> 2)] & 31) << 5) |
    (name[length - 1] & 31)
  );
}

function slotOf(signature: number): number {
  return (signature ^ (signature >>> 10)) & (SLOTS - 1);
}

/** Gives the header a number, from 1. */
function watch(name: string): number {
  const signature = signatureOf(bytesOf(name), name.length);
  const slot = slotOf(signature);
  if (watched[slot] !== 0) error(`${name} needs a slot of its own`);
  signatures[slot] = signature;
  lastWatched++;
  watched[slot] = lastWatched;
  return lastWatched;
}

export const ACCEPT = watch("Accept");
export const ACCEPT_ENCODING = watch("Accept-Encoding");
export const ACCEPT_LANGUAGE = watch("Accept-Language");
export const CLIENT_HINTS = watch("Sec-CH-UA");
export const CONTENT_LENGTH = watch("Content-Length");
export const CONTENT_TYPE = watch("Content-Type");
const COOKIE = watch("Cookie");
export const FETCH_DEST = watch("Sec-Fetch-Dest");
export const FETCH_SITE = watch("Sec-Fetch-Site");
export const FORWARDED_FOR = watch("X-Forwarded-For");
export const REFERER = watch("Referer");
export const TAG = watch(TAG_HEADER);
export const TRANSFER_ENCODING = watch("Transfer-Encoding");
export const USER_AGENT = watch("User-Agent");

const truncated = ffi.new<Pointer>("int[1]");
/** For each watched header, where it first is in `headers` and how often it was sent. Entry 0 takes the rest. */
const found = newArray<{ at: number; times: number }>("crawlbrake_found", 16);
const FOUND_BYTES = 16 * 8;

/** The list begins with an empty header, which stands for those that were not sent. */
function newHeaders(most: number): CArray<{ name: Slice; value: Slice }> {
  const list = ffi.new<CArray<{ name: Slice; value: Slice }>>("crawlbrake_header[?]", most + 1);
  list[0].value.data = NO_BYTES;
  return list;
}

let headers = newHeaders(0);
let capacity = 0;
let count = 0;

export function listHeaders(r: Pointer): void {
  count = req_get_headers_count(r, 0, truncated);
  if (count > capacity) {
    capacity = count + 64;
    headers = newHeaders(capacity);
  }
  req_get_headers(r, advance(headers, 1), count, 1);
  ffi.fill(found, FOUND_BYTES);
}

/** Follows `listHeaders`. The functions below then speak of that request. With no branch, this is one trace. */
export function findHeaders(): void {
  for (const at of $range(count, 1, -1)) {
    const name = headers[at].name;
    const signature = signatureOf(name.data, name.length);
    const slot = slotOf(signature);
    const entry = found[watched[slot] & -(((signatures[slot] ^ signature) - 1) >>> 31)];
    entry.at = at;
    entry.times++;
  }
}

/** 1 or 0. */
export function sent(watchedHeader: number): number {
  return -found[watchedHeader].times >>> 31;
}

/** The first value of a header. It is empty if there is none. */
export function header(watchedHeader: number): Slice {
  return headers[found[watchedHeader].at].value;
}

export function headerValue(watchedHeader: number): string {
  return textOf(header(watchedHeader));
}

const joined = newSlice();
/** Keeps alive the bytes that `joined` points at. */
const anchor = { bytes: newBytes(0) };

function joinCookieHeaders(): Slice {
  endTrace();
  const values: string[] = [];
  for (const at of $range(1, count)) {
    if (textOf(headers[at].name).toLowerCase() === "cookie") values.push(textOf(headers[at].value));
  }
  const text = values.join("; ");
  anchor.bytes = bytesOf(text);
  joined.data = anchor.bytes;
  joined.length = text.length;
  return joined;
}

export function cookieHeader(): Slice {
  return found[COOKIE].times > 1 ? joinCookieHeaders() : header(COOKIE);
}
