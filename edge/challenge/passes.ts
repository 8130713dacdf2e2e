import { findCookie } from "../check/cookies";
import type { EdgePolicy } from "../core/edge-policy";
import type { Pass } from "../core/pass";
import {
  formatChallenge,
  formatPass,
  PASS_COOKIE,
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
import { keyOfPass } from "../sync/marks";

const PASS_PREFIX = `${PASS_COOKIE}=`;
const PROOF_PREFIX = `${PROOF_COOKIE}=`;
const TIME_TO_SOLVE = 600_000;
const cookie = newSlice();

export interface HeldPass extends Pass {
  /** Of its mark. */
  key: number;
}

export const NO_PASS: HeldPass = { id: "", until: 0, key: 0 };

export interface Passes {
  /** The valid pass in a Cookie header, or `NO_PASS`. */
  passIn(this: void, cookies: Slice, time: number): HeldPass;
  newChallenge(this: void, policy: EdgePolicy, time: number): string;
  /** Takes a fresh, unused proof from a Cookie header, and gives the Set-Cookie values that trade it for a pass. */
  redeem(this: void, cookies: Slice, request: Request, policy: EdgePolicy): string[] | undefined;
}

/** Sets challenges, and gives and checks passes. */
export function createPasses(keys: HexKey[]): Passes {
  const signers = createSigners(keys);
  const verified = new Cache(8 * 2 ** 20, (text): HeldPass => {
    const pass = verifyPass(text, signers);
    return pass === undefined ? NO_PASS : { id: pass.id, until: pass.until, key: keyOfPass(pass.id) };
  });
  const usedSolutions = sharedDict("solutions");

  return {
    passIn(cookies, time) {
      findCookie(cookies, PASS_PREFIX, cookie);
      if (cookie.length === 0) return NO_PASS;
      const pass = verified.get(textOf(cookie));
      return time < pass.until ? pass : NO_PASS;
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
