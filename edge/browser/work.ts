/** The proof of work. SHA-256 is written out because a page on plain HTTP has no `crypto.subtle`. */
import type { Puzzle } from "../core/pass";
import { COUNTER_DIGITS, PUZZLE_ID_DIGITS } from "../core/pass";

const primes: number[] = [];
for (let candidate = 2; primes.length < 64; candidate++) {
  if (primes.every((prime) => candidate % prime !== 0)) primes.push(candidate);
}
const fractionBits = (root: number) => (root % 1) * 2 ** 32;
const INITIAL = Int32Array.from(primes.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(primes, (prime) => fractionBits(Math.cbrt(prime)));
const words = new Int32Array(64);

function rotate(word: number, bits: number): number {
  return (word >>> bits) | (word << (32 - bits));
}

/** The first 32 bits of the digest of the one padded block that `words` begins with. */
function digestStart(): number {
  for (let index = 16; index < 64; index++) {
    const far = words[index - 15];
    const near = words[index - 2];
    const mixed =
      (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) +
      (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
    words[index] = mixed + words[index - 7] + words[index - 16];
  }
  // Not destructured: iterating would take longer than the hash.
  let a = INITIAL[0],
    b = INITIAL[1],
    c = INITIAL[2],
    d = INITIAL[3],
    e = INITIAL[4],
    f = INITIAL[5],
    g = INITIAL[6],
    h = INITIAL[7];
  for (let index = 0; index < 64; index++) {
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const first = (h + choice + ROUNDS[index] + words[index]) | 0;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  return (a + INITIAL[0]) >>> 0;
}

/** The four hexadecimal digits of a 16-bit number, as one word of ASCII. */
function spell(number: number): number {
  let word = 0;
  for (let shift = 12; shift >= 0; shift -= 4) {
    const digit = (number >>> shift) & 15;
    word = (word << 8) | (digit + (digit < 10 ? 48 : 87));
  }
  return word;
}

/** Tries `tries` counters from `first` on, and gives one that solves the puzzle, in hex. */
export function work(puzzle: Puzzle, first: number, tries: number): string | undefined {
  for (let index = 0; index < 4; index++)
    words[index] = spell(parseInt(puzzle.id.slice(4 * index, 4 * index + 4), 16));
  words[6] = 1 << 31;
  words[15] = 8 * (PUZZLE_ID_DIGITS + COUNTER_DIGITS);
  const bound = 2 ** (32 - puzzle.bits);
  for (let counter = first; counter < first + tries; counter++) {
    words[4] = spell(counter >>> 16);
    words[5] = spell(counter);
    if (digestStart() < bound) return counter.toString(16).padStart(COUNTER_DIGITS, "0");
  }
  return undefined;
}
