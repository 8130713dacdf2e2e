/** A checkpoint is some buffers, cut into chunks that are compressed and sealed one by one. */
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { constants, deflateRaw, inflateRaw } from "node:zlib";
import { KEY_ID_DIGITS, NONCE_BYTES, TAG_BYTES } from "../../edge/core/batch";
import type { Key } from "../keys/keyring";
import { readCheckpoint, writeCheckpoint } from "../store/checkpoints";
import type { Database } from "../store/database";

const CIPHER = "aes-256-gcm";
/** Ends in the format's version. A chunk goes on with a key's id, its buffer's number, a nonce, the text and a tag. */
const MARK = "CK1";
const PART_AT = MARK.length + KEY_ID_DIGITS;
const NONCE_AT = PART_AT + 1;
const TEXT_AT = NONCE_AT + NONCE_BYTES;
const CHUNK = 2 ** 20;
const ZLIB = { level: constants.Z_BEST_SPEED, strategy: constants.Z_RLE, chunkSize: CHUNK };

/** `place` ties a chunk to its position in one checkpoint. */
function seal(plain: Buffer, part: number, place: string, key: Key): Buffer {
  const head = Buffer.concat([Buffer.from(MARK + key.id), Buffer.of(part), randomBytes(NONCE_BYTES)]);
  const cipher = createCipheriv(CIPHER, key.bytes, head.subarray(NONCE_AT)).setAAD(
    Buffer.from(`${place} ${part}`),
  );
  return Buffer.concat([head, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

function open(sealed: Buffer, place: string, keys: Key[]): Buffer {
  const key = keys.find(({ id }) => MARK + id === sealed.toString("latin1", 0, PART_AT));
  if (key === undefined) throw new Error("it has another format, or its secret was retired");
  const decipher = createDecipheriv(CIPHER, key.bytes, sealed.subarray(NONCE_AT, TEXT_AT));
  decipher.setAAD(Buffer.from(`${place} ${sealed[PART_AT]}`)).setAuthTag(sealed.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(sealed.subarray(TEXT_AT, -TAG_BYTES)), decipher.final()]);
}

/** Compression runs on Node's thread pool. */
export function saveCheckpoint(db: Database, name: string, parts: Buffer[], [key]: Key[]): Promise<void> {
  return writeCheckpoint(db, name, async function* (checkpoint) {
    let position = 0;
    for (const [part, bytes] of parts.entries()) {
      for (let start = 0; start < bytes.length; start += CHUNK) {
        const packed = await promisify(deflateRaw)(bytes.subarray(start, start + CHUNK), ZLIB);
        yield seal(packed, part, `${name} ${checkpoint} ${position++}`, key);
      }
    }
  });
}

export async function loadCheckpoint(db: Database, name: string, keys: Key[]): Promise<Buffer[] | undefined> {
  const stored = await readCheckpoint(db, name).catch(() => readCheckpoint(db, name));
  if (stored === undefined) return undefined;
  const parts: Buffer[][] = [];
  for (const [position, sealed] of stored.chunks.entries()) {
    const packed = open(sealed, `${name} ${stored.checkpoint} ${position}`, keys);
    (parts[sealed[PART_AT]] ??= []).push(await promisify(inflateRaw)(packed, ZLIB));
  }
  return parts.map((chunks) => Buffer.concat(chunks));
}
