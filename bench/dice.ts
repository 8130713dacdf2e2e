/** A whole number below 2^24 that depends only on the two given: seeded chance that needs no replaying in order. */
export function dice(first: number, second: number): number {
  let mixed = Math.imul(first ^ Math.imul(second + 1, 0x9e3779b1), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 13)) >>> 8;
}
