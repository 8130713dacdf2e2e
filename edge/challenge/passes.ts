import { findCookie } from "../check/cookies";
import type { EdgePolicy } from "../core/edge-policy";
import {
  formatChallenge,
  formatPass,
  PASS_COOKIE,
  PASS_ID_AT,
  PROOF_COOKIE,
  PUZZLE_ID_DIGITS,
  verifyPass,
  verifyProof,
} from "../core/pass";
import type { Request } from "../core/request";
import { SECURE } from "../core/request";
import type { HexKey } from "../core/settings";
import { Cache } from "../platform/cache";
import { createSigners, randomHex, sha256Start } from "../platform/crypto";
import { counters } from "../platform/health";
import { sharedDict } from "../platform/nginx";
import type { Slice } from "../platform/slice";
import { newSlice, textOf } from "../platform/slice";

const PASS_PREFIX = `${PASS_COOKIE}=`;
const PROOF_PREFIX = `${PROOF_COOKIE}=`;
const TIME_TO_SOLVE = 600_000;
const cookie = newSlice();

export interface Passes {
  /** Points `id` at that of the valid pass in a Cookie header, or empties it. */
  findPass(this: void, cookies: Slice, time: number, id: Slice): void;
  newChallenge(this: void, policy: EdgePolicy, time: number): string;
  /** Takes a fresh, unused proof from a Cookie header, and gives the Set-Cookie values that trade it for a pass. */
  redeem(this: void, cookies: Slice, request: Request, policy: EdgePolicy): string[] | undefined;
}

/** Sets challenges, and gives and checks passes. */
export function createPasses(keys: HexKey[]): Passes {
  const signers = createSigners(keys);
  const ends = new Cache(8 * 2 ** 20, (text) => verifyPass(text, signers)?.until ?? 0);
  const usedSolutions = sharedDict("solutions");

  return {
    findPass(cookies, time, id) {
      findCookie(cookies, PASS_PREFIX, cookie);
      id.length = 0;
      if (cookie.length === 0 || ends.get(textOf(cookie)) <= time) return;
      id.data = advance(cookie.data, PASS_ID_AT);
      id.length = PUZZLE_ID_DIGITS;
    },
    newChallenge(policy, time) {
      const id = randomHex(PUZZLE_ID_DIGITS);
      return formatChallenge(
        { id, until: time + TIME_TO_SOLVE, bits: policy.challenge.difficulty },
        signers[0],
      );
    },
    redeem(cookies, request, policy) {
      findCookie(cookies, PROOF_PREFIX, cookie);
      const puzzle = verifyProof(textOf(cookie), signers, sha256Start);
      if (puzzle === undefined || puzzle.until <= request.time) return undefined;
      const [isUnused] = usedSolutions.add(puzzle.id, true, (puzzle.until - request.time) / 1000 + 1);
      if (!isUnused) return undefined;
      counters.passesIssued++;
      const passFor = policy.challenge.passFor;
      const pass = formatPass({ id: puzzle.id, until: request.time + passFor }, signers[0]);
      // A payment provider may send the visitor back with a POST, which carries only cookies of the second kind.
      const reach = (request.flags & SECURE) === 0 ? "SameSite=Lax" : "SameSite=None; Secure";
      return [
        `${PASS_PREFIX}${pass}; Path=/; Max-Age=${Math.ceil(passFor / 1000)}; HttpOnly; ${reach}`,
        `${PROOF_PREFIX}; Path=/; Max-Age=0`,
      ];
    },
  };
}
