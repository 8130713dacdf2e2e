import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import type { BatchHeader, BatchReader, BatchWriter } from "../../edge/core/batch";
import {
  BATCH_MARK,
  emptyCounters,
  KEY_ID_DIGITS,
  LONGEST_STRING,
  NONCE_BYTES,
  readRequest,
  TAG_BYTES,
  writeRequest,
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
  let buffer = Buffer.allocUnsafe(4096);
  let at = 0;
  function reserve(bytes: number): Buffer {
    if (at + bytes > buffer.length) buffer = Buffer.concat([buffer], 2 * (at + bytes));
    return buffer;
  }
  const out: BatchWriter = {
    u8: (value) => void (at = reserve(1).writeUInt8(value, at)),
    u16: (value) => void (at = reserve(2).writeUInt16LE(value, at)),
    u32: (value) => void (at = reserve(4).writeUInt32LE(value, at)),
    f64: (value) => void (at = reserve(8).writeDoubleLE(value, at)),
    string(bytes) {
      const length = Math.min(bytes.length, LONGEST_STRING);
      out.u16(length);
      at += reserve(length).write(bytes, at, length, "latin1");
    },
  };
  for (const request of requests) writeRequest(out, request);
  return buffer.subarray(0, at);
}

/** `keys` are `keysFor(keyring, "batch")`. */
export function sealBatch({ header, requests }: Batch, [key]: readonly Key[]): Buffer {
  const prefix = Buffer.from(BATCH_MARK + key.id);
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key.bytes, nonce).setAAD(prefix);
  const text = [cipher.update(`${JSON.stringify(header)}\n`), cipher.update(encodeRequests(requests))];
  return Buffer.concat([prefix, nonce, ...text, cipher.final(), cipher.getAuthTag()]);
}

class Reader implements BatchReader {
  private readonly text: string;
  private readonly view: DataView;

  constructor(
    plain: Buffer,
    public at: number,
  ) {
    this.text = plain.toString("latin1");
    this.view = new DataView(plain.buffer, plain.byteOffset, plain.length);
  }

  u8(): number {
    return this.view.getUint8(this.at++);
  }

  u16(): number {
    return this.view.getUint16((this.at += 2) - 2, true);
  }

  u32(): number {
    return this.view.getUint32((this.at += 4) - 4, true);
  }

  f64(): number {
    return this.view.getFloat64((this.at += 8) - 8, true);
  }

  string(): string {
    const length = this.u16();
    return length === 0 ? "" : this.text.slice(this.at, (this.at += length));
  }
}

function decode(plain: Buffer): Batch {
  const headerEnd = plain.indexOf(10);
  const header = JSON.parse(plain.toString("utf8", 0, headerEnd)) as BatchHeader;
  const reader = new Reader(plain, headerEnd + 1);
  const requests: Request[] = [];
  while (reader.at < plain.length) requests.push(readRequest(reader));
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
