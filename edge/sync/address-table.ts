/**
 * A few bits about each IPv4 address that this worker has lately seen, in one flat array. A look-up touches
 * one cache line and makes no garbage. Each address has two places, and the newer entry pushes out the older.
 */
import * as ffi from "ffi";
import { newArray } from "../platform/native";

const PAIRS = 65_536;
ffi.cdef("typedef struct { int address, bits; } crawlbrake_address;");
const entries = newArray<{ address: number; bits: number }>("crawlbrake_address", 2 * PAIRS);

function pairOf(address: number): number {
  const folded = address ^ (address >>> 16) ^ ((address >>> 24) << 3) ^ (address >>> 11);
  return (folded & (PAIRS - 1)) << 1;
}

/** 0 for an address that is not in the table. */
export function recall(address: number): number {
  const first = pairOf(address);
  const difference = entries[first].address ^ address;
  const entry = entries[first + ((difference | -difference) >>> 31)];
  return (entry.address ^ address) === 0 ? entry.bits : 0;
}

export function remember(address: number, bits: number): void {
  const first = pairOf(address);
  if (entries[first].bits !== 0) entries[first + 1] = entries[first];
  entries[first].address = address | 0;
  entries[first].bits = bits;
}

export function forgetAddresses(first: number, count: number): void {
  if (count > 256) return ffi.fill(entries, 16 * PAIRS);
  for (const address of $range(first, first + count - 1)) ffi.fill(advance(entries, pairOf(address)), 16);
}

export function forgetAllAddresses(): void {
  forgetAddresses(0, 2 ** 32);
}
