import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import type { BatchHeader } from "../../edge/core/batch";
import {
  BATCH_MARK,
  emptyCounters,
  KEY_ID_DIGITS,
  LONGEST_STRING,
  NONCE_BYTES,
  HEAD_BYTES,
  MOST_BYTES,
  STRING_FIELDS,
  TAG_BYTES,
  VERDICTS,
} from "../../edge/core/batch";
import type { Request } from "../../edge/core/request";
import type { Key } from "../keys/keyring";

export interface Batch {
  header: BatchHeader;
  /** Their strings are slices of the whole batch: `detach` any that is kept. */
  requests: Request[];
}

const CIPHER = "aes-256-gcm";
const NONCE_AT = BATCH_MARK.length + KEY_ID_DIGITS;
const TEXT_AT = NONCE_AT + NONCE_BYTES;

/** A header for a batch that no gateway sends, such as one of business events. */
export function batchHeader(known: Partial<BatchHeader>): BatchHeader {
  return {
    gateway: "",
    sender: randomBytes(8).toString("hex"),
    sequence: 1,
    sentAt: Date.now(),
    activeConnections: 0,
    policyVersion: 0,
    inSync: true,
    decisionsFullness: 0,
    counters: emptyCounters(),
    ...known,
  };
}

function encodeRequests(requests: readonly Request[]): Buffer {
  let size = requests.length * (HEAD_BYTES + 2 * STRING_FIELDS.length);
  for (const request of requests) for (const field of STRING_FIELDS) size += request[field].length;
  const out = Buffer.allocUnsafe(size);
  let at = 0;
  for (const request of requests) {
    at = out.writeDoubleLE(request.time, at);
    at = out.writeInt32LE(Math.min(request.bytes, MOST_BYTES), at);
    at = out.writeInt32LE(request.traits, at);
    at = out.writeUInt16LE(request.status, at);
    at = out.writeUInt16LE(request.flags, at);
    at = out.writeUInt8(VERDICTS.indexOf(request.verdict), at);
    for (const field of STRING_FIELDS) {
      const length = Math.min(request[field].length, LONGEST_STRING);
      at = out.writeUInt16LE(length, at);
      if (length > 0) at += out.write(request[field], at, length, "latin1");
    }
  }
  return out.subarray(0, at);
}

/** `keys` are `keysFor(keyring, "batch")`. */
export function sealBatch({ header, requests }: Batch, [key]: readonly Key[]): Buffer {
  const prefix = Buffer.from(BATCH_MARK + key.id);
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key.bytes, nonce).setAAD(prefix);
  const text = [cipher.update(`${JSON.stringify(header)}\n`), cipher.update(encodeRequests(requests))];
  return Buffer.concat([prefix, nonce, ...text, cipher.final(), cipher.getAuthTag()]);
}

function decode(plain: Buffer): Batch {
  const text = plain.toString("latin1");
  const view = new DataView(plain.buffer, plain.byteOffset, plain.length);
  let at = plain.indexOf("\n") + 1;
  const header = JSON.parse(plain.toString("utf8", 0, at)) as BatchHeader;
  function string(): string {
    const start = at + 2;
    at = start + view.getUint16(at, true);
    return at === start ? "" : text.slice(start, at);
  }
  const requests: Request[] = [];
  while (at < plain.length) {
    const head = at;
    at += HEAD_BYTES;
    // Read ahead of their turn, so that the object has its keys in the order of every other request.
    const address = string(),
      method = string(),
      host = string(),
      url = string();
    const referer = string(),
      userAgent = string(),
      contentType = string();
    const session = string(),
      user = string(),
      pass = string();
    requests.push({
      time: view.getFloat64(head, true),
      address,
      method,
      host,
      url,
      status: view.getUint16(head + 16, true),
      bytes: view.getInt32(head + 8, true),
      referer,
      userAgent,
      contentType,
      body: string(),
      session,
      user,
      pass,
      traits: view.getInt32(head + 12, true),
      flags: view.getUint16(head + 18, true),
      verdict: VERDICTS[view.getUint8(head + 20)],
    });
  }
  return { header, requests };
}

/** Undefined for a batch that is forged, damaged, of another version or sealed with none of `keys`. */
export function openBatch(sealed: Buffer, keys: readonly Key[]): Batch | undefined {
  const prefix = sealed.toString("latin1", 0, NONCE_AT);
  const key = keys.find(({ id }) => BATCH_MARK + id === prefix);
  if (key === undefined || sealed.length < TEXT_AT + TAG_BYTES) return undefined;
  try {
    const decipher = createDecipheriv(CIPHER, key.bytes, sealed.subarray(NONCE_AT, TEXT_AT));
    decipher.setAAD(sealed.subarray(0, NONCE_AT)).setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(TEXT_AT, -TAG_BYTES));
    decipher.final();
    return decode(plain);
  } catch {
    return undefined;
  }
}
