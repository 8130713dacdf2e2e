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
import type { Signer } from "../core/signed";
import { Cache } from "../platform/cache";
import { createSigners, randomHex, sha256Start } from "../platform/crypto";
import { counters } from "../platform/health";
import { sharedDict } from "../platform/nginx";
import type { Slice } from "../platform/slice";
import { newSlice, textOf } from "../platform/slice";

const PASS_PREFIX = `${PASS_COOKIE}=`;
const PROOF_PREFIX = `${PROOF_COOKIE}=`;
const TIME_TO_SOLVE = 600_000;
const NO_PASS: Pass = { id: "", until: 0 };
const cookie = newSlice();

/** Sets challenges, and gives and checks passes. */
export class Passes {
  private readonly signers: Signer[];
  private readonly verified: Cache<Pass>;
  private readonly usedSolutions = sharedDict("solutions");

  constructor(keys: HexKey[]) {
    this.signers = createSigners(keys);
    this.verified = new Cache(8 * 2 ** 20, (text) => verifyPass(text, this.signers) ?? NO_PASS);
  }

  /** The id of the valid pass in a Cookie header, or the empty string. */
  idIn(cookies: Slice, time: number): string {
    findCookie(cookies, PASS_PREFIX, cookie);
    if (cookie.length === 0) return "";
    const pass = this.verified.get(textOf(cookie));
    return time < pass.until ? pass.id : "";
  }

  newChallenge(policy: EdgePolicy, time: number): string {
    const id = randomHex(PUZZLE_ID_DIGITS);
    return formatChallenge(
      { id, until: time + TIME_TO_SOLVE, bits: policy.challenge.difficulty },
      this.signers[0],
    );
  }

  /** Takes a fresh, unused proof from a Cookie header, and gives the Set-Cookie values that trade it for a pass. */
  redeem(cookies: Slice, request: Request, policy: EdgePolicy): string[] | undefined {
    findCookie(cookies, PROOF_PREFIX, cookie);
    const puzzle = verifyProof(textOf(cookie), this.signers, sha256Start);
    if (puzzle === undefined || puzzle.until <= request.time) return undefined;
    const [isUnused] = this.usedSolutions.add(puzzle.id, true, (puzzle.until - request.time) / 1000 + 1);
    if (!isUnused) return undefined;
    counters.passesIssued++;
    const passFor = policy.challenge.passFor;
    const pass = formatPass({ id: puzzle.id, until: request.time + passFor }, this.signers[0]);
    // A payment provider may send the visitor back with a POST, which carries only cookies of the second kind.
    const reach = (request.flags & SECURE) === 0 ? "SameSite=Lax" : "SameSite=None; Secure";
    return [
      `${PASS_PREFIX}${pass}; Path=/; Max-Age=${Math.ceil(passFor / 1000)}; HttpOnly; ${reach}`,
      `${PROOF_PREFIX}; Path=/; Max-Age=0`,
    ];
  }
}
