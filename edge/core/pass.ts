/**
 * A challenge is a signed puzzle. The browser finds a counter that solves it, and sends both in the proof
 * cookie. For that it gets a signed pass with the puzzle's id, so a proof used elsewhere buys the same pass.
 */
import { KEY_ID_DIGITS } from "./batch";
import type { Signer } from "./signed";
import { SIGNATURE_DIGITS, signMessage, verifyMessage } from "./signed";

export const PASS_COOKIE = "crawlbrake_pass";
export const PROOF_COOKIE = "crawlbrake_proof";
export const PUZZLE_ID_DIGITS = 16;
export const COUNTER_DIGITS = 8;
const CHALLENGE_MARK = "CC1";
const PASS_MARK = "CS1";
/** Where the id lies in a pass. */
export const PASS_ID_AT = PASS_MARK.length + KEY_ID_DIGITS + SIGNATURE_DIGITS + 1;

export interface Pass {
  id: string;
  until: number;
}

/** It is solved when the SHA-256 of its id and a counter, both in hex, begins with `bits` zero bits. */
export interface Puzzle extends Pass {
  bits: number;
}

export function formatChallenge(puzzle: Puzzle, signer: Signer): string {
  return signMessage(CHALLENGE_MARK, `.${puzzle.id}.${puzzle.until}.${puzzle.bits}`, signer);
}

/** Reads a challenge's puzzle without checking its signature, as a browser must. */
export function puzzleOf(challenge: string): Puzzle {
  const [, id, until, bits] = challenge.split(".");
  return { id, until: Number(until), bits: Number(bits) };
}

/** The puzzle that a proof solves, if we set it. `hash` gives the first 32 bits of a SHA-256. */
export function verifyProof(
  proof: string,
  signers: readonly Signer[],
  hash: (this: void, bytes: string) => number,
): Puzzle | undefined {
  const counterAt = Math.max(proof.length - COUNTER_DIGITS, 0);
  const text = verifyMessage(CHALLENGE_MARK, proof.substring(0, counterAt), signers);
  if (text === undefined) return undefined;
  const puzzle = puzzleOf(text);
  return hash(`${puzzle.id}${proof.substring(counterAt)}`) < 2 ** (32 - puzzle.bits) ? puzzle : undefined;
}

export function formatPass(pass: Pass, signer: Signer): string {
  return signMessage(PASS_MARK, `.${pass.id}.${pass.until}`, signer);
}

/** The pass in a cookie, if we signed it. It may have run out. */
export function verifyPass(cookie: string, signers: readonly Signer[]): Pass | undefined {
  const text = verifyMessage(PASS_MARK, cookie, signers);
  if (text === undefined) return undefined;
  return { id: text.substring(1, 1 + PUZZLE_ID_DIGITS), until: Number(text.substring(2 + PUZZLE_ID_DIGITS)) };
}
