/**
 * A sealed batch is `BATCH_MARK`, a key's id, a nonce, the AES-256-GCM ciphertext and its tag. The mark and
 * the id are authenticated too. The plain text is a `BatchHeader` as JSON, a line feed, then the requests.
 */
import type { Request, Verdict } from "./request";

/** Ends in the format's version. */
export const BATCH_MARK = "CB1";
export const KEY_ID_DIGITS = 8;
export const NONCE_BYTES = 12;
export const TAG_BYTES = 16;
/** No string of a request is longer. A longer body is left out, and flagged as unreadable. */
export const LONGEST_STRING = 65_535;
export const LARGEST_REQUEST = 21 + 10 * (2 + LONGEST_STRING);

/** Totals since one worker started. */
export interface EdgeCounters extends Record<Verdict, number> {
  /** Requests that the overload guard left out. */
  shed: number;
  /** Requests lost because their batch could not be delivered. */
  dropped: number;
  errors: number;
  /** Requests sent late and with status 0, because another `log_by_lua` ran in place of ours. */
  uncollected: number;
  badFeedEntries: number;
  /** Writes that pushed live entries out of a full shared dict. */
  decisionEvictions: number;
  counterEvictions: number;
  passesIssued: number;
}

export function emptyCounters(): EdgeCounters {
  return {
    pass: 0,
    tag: 0,
    throttle: 0,
    challenge: 0,
    block: 0,
    shed: 0,
    dropped: 0,
    errors: 0,
    uncollected: 0,
    badFeedEntries: 0,
    decisionEvictions: 0,
    counterEvictions: 0,
    passesIssued: 0,
  };
}

export interface BatchHeader {
  gateway: string;
  /** Random, for each worker process. With `sequence`, which counts from 1, it is the batch's id. */
  sender: string;
  sequence: number;
  sentAt: number;
  activeConnections: number;
  /** 0 while the gateway has no policy. */
  policyVersion: number;
  /** Whether the gateway has read the decision feed to its end within the last seconds. */
  inSync: boolean;
  /** The share of the decisions' dict that is in use, from 0 to 1. */
  decisionsFullness: number;
  counters: EdgeCounters;
}

/** Numbers are little-endian. A string is its length as a `u16`, then its bytes. */
export interface BatchWriter {
  u8(this: void, value: number): void;
  u16(this: void, value: number): void;
  u32(this: void, value: number): void;
  f64(this: void, value: number): void;
  string(this: void, bytes: string): void;
}

export interface BatchReader {
  u8(): number;
  u16(): number;
  u32(): number;
  f64(): number;
  string(): string;
}

const VERDICTS: Verdict[] = ["pass", "tag", "throttle", "challenge", "block"];
const VERDICT_CODES: Record<Verdict, number> = { pass: 0, tag: 1, throttle: 2, challenge: 3, block: 4 };

export function writeRequest(out: BatchWriter, request: Request): void {
  out.f64(request.time);
  out.string(request.address);
  out.string(request.method);
  out.string(request.host);
  out.string(request.url);
  out.u16(request.status);
  out.u32(Math.min(request.bytes, 0x7fffffff));
  out.string(request.referer);
  out.string(request.userAgent);
  out.string(request.contentType);
  out.string(request.body);
  out.string(request.session);
  out.string(request.user);
  out.string(request.pass);
  out.u32(request.traits);
  out.u16(request.flags);
  out.u8(VERDICT_CODES[request.verdict]);
}

export function readRequest(from: BatchReader): Request {
  return {
    time: from.f64(),
    address: from.string(),
    method: from.string(),
    host: from.string(),
    url: from.string(),
    status: from.u16(),
    bytes: from.u32(),
    referer: from.string(),
    userAgent: from.string(),
    contentType: from.string(),
    body: from.string(),
    session: from.string(),
    user: from.string(),
    pass: from.string(),
    traits: from.u32(),
    flags: from.u16(),
    verdict: VERDICTS[from.u8()],
  };
}
