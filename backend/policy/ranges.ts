import type { Address } from "../../edge/core/address";
import { maskAddress, parseAddress } from "../../edge/core/address";
import type { Ranges } from "../../edge/core/ranges";
import { compareAddresses } from "../../edge/core/ranges";

export interface Cidr {
  first: Address;
  bits: number;
}

/** Reads an address, or a range such as `203.0.113.0/24`. */
export function parseCidr(text: string): Cidr | undefined {
  const [, written = "", length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const address = parseAddress(written);
  if (address === undefined) return undefined;
  const width = typeof address === "number" ? 32 : 128;
  const writtenWidth = written.includes(":") ? 128 : 32;
  const bits = Number(length ?? writtenWidth) - (writtenWidth - width);
  return bits >= 0 && bits <= width ? { first: maskAddress(address, bits), bits } : undefined;
}

function lastOf({ first, bits }: Cidr): Address {
  if (typeof first === "number") return first + 2 ** (32 - bits) - 1;
  const mask = maskAddress(Array<number>(8).fill(0xffff), bits) as number[];
  return first.map((group, index) => group + 0xffff - mask[index]);
}

function bounds(cidrs: Cidr[]): Address[] {
  const result: Address[] = [];
  for (const cidr of cidrs.sort(
    (left, right) => compareAddresses(left.first, right.first) || left.bits - right.bits,
  )) {
    const isNested = result.length > 0 && compareAddresses(cidr.first, result[result.length - 1]) <= 0;
    if (!isNested) result.push(cidr.first, lastOf(cidr));
  }
  return result;
}

/** Ranges that are written with spaces or line breaks between them. */
export function rangeList(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** Entries that are no address or range are left out. */
export function compileRanges(texts: readonly string[]): Ranges {
  const cidrs = texts.flatMap((text) => parseCidr(text) ?? []);
  return {
    v4: bounds(cidrs.filter(({ first }) => typeof first === "number")) as number[],
    v6: bounds(cidrs.filter(({ first }) => typeof first !== "number")) as number[][],
  };
}
