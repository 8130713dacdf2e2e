import type { BinaryLike, ScryptOptions } from "node:crypto";
import { createHash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import { UsageError } from "../../errors";

const SHORTEST_PASSWORD = 12;
export const LONGEST_PASSWORD = 1024;
/** Names the parameters below. A change of them needs a new name. */
const SCHEME = "scrypt1";
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 };

const runScrypt = promisify<BinaryLike, BinaryLike, number, ScryptOptions, Buffer>(scrypt);
let lastInLine: Promise<unknown> = Promise.resolve();

/** One at a time, so that sign-ins take at most one core from scoring. */
function stretch(password: string, salt: string): Promise<Buffer> {
  const key = lastInLine.then(() => runScrypt(password.normalize("NFKC"), salt, 32, COST));
  lastInLine = key.catch(() => {});
  return key;
}

export async function hashPassword(password: string): Promise<string> {
  if (password.length < SHORTEST_PASSWORD || password.length > LONGEST_PASSWORD)
    throw new UsageError(
      `A password has ${SHORTEST_PASSWORD} to ${LONGEST_PASSWORD} characters: a few words will do`,
    );
  const salt = randomBytes(16).toString("hex");
  return [SCHEME, salt, (await stretch(password, salt)).toString("hex")].join("$");
}

/** Takes as long when there is no stored hash, so that its time does not tell which accounts exist. */
export async function isPassword(password: string, stored: string | null | undefined): Promise<boolean> {
  const [scheme, salt = "", key] = (stored ?? "").split("$");
  const given = await stretch(password, salt);
  return scheme === SCHEME && timingSafeEqual(given, Buffer.from(key, "hex"));
}

/** For a session, a link or a token. Only its digest is stored. */
export function newCredential(): string {
  return randomBytes(32).toString("base64url");
}

export function digestOf(credential: string): string {
  return createHash("sha256").update(credential).digest("hex");
}
