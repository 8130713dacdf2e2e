import { hexDigit } from "./percent";

/** An IPv4 address is one number. An IPv6 address is its eight 16-bit groups. */
export type Address = number | number[];

const DOT = 46;

function parseV4(text: string): number | undefined {
  let value = 0;
  let octet = -1;
  let dots = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= 48 && code <= 57 && octet !== 0) {
      octet = Math.max(octet, 0) * 10 + code - 48;
      if (octet > 255) return undefined;
    } else if (code === DOT && octet >= 0) {
      value = value * 256 + octet;
      octet = -1;
      dots++;
    } else return undefined;
  }
  return dots === 3 && octet >= 0 ? value * 256 + octet : undefined;
}

function parseGroups(text: string, mayEndInV4: boolean): number[] | undefined {
  const groups: number[] = [];
  if (text === "") return groups;
  const words = text.split(":");
  for (let position = 0; position < words.length; position++) {
    const word = words[position];
    const v4 = mayEndInV4 && position === words.length - 1 ? parseV4(word) : undefined;
    if (v4 !== undefined) return [...groups, Math.floor(v4 / 65536), v4 % 65536];
    if (word === "" || word.length > 4) return undefined;
    let group = 0;
    for (let index = 0; index < word.length; index++) {
      const digit = hexDigit(word.charCodeAt(index));
      if (digit < 0) return undefined;
      group = group * 16 + digit;
    }
    groups.push(group);
  }
  return groups;
}

function parseV6(text: string): Address | undefined {
  const gap = text.indexOf("::");
  const groups = parseGroups(gap < 0 ? text : text.substring(0, gap), gap < 0);
  const tail = parseGroups(gap < 0 ? "" : text.substring(gap + 2), true);
  if (groups === undefined || tail === undefined) return undefined;
  const missing = 8 - groups.length - tail.length;
  if (gap < 0 ? missing !== 0 : missing < 1) return undefined;
  for (let count = 0; count < missing; count++) groups.push(0);
  for (const group of tail) groups.push(group);
  const isMapped = groups[0] + groups[1] + groups[2] + groups[3] + groups[4] === 0 && groups[5] === 0xffff;
  return isMapped ? groups[6] * 65536 + groups[7] : groups;
}

/** `::ffff:a.b.c.d` gives the IPv4 address. Anything that is no address, such as `unix:`, gives undefined. */
export function parseAddress(text: string): Address | undefined {
  return parseV4(text) ?? (text.length <= 45 ? parseV6(text) : undefined);
}

/** The first address of the range that shares `address`'s first `bits`. */
export function maskAddress(address: Address, bits: number): Address {
  if (typeof address === "number") return address - (address % 2 ** (32 - bits));
  const masked: number[] = [];
  for (let index = 0; index < 8; index++)
    masked.push(address[index] - (address[index] % 2 ** Math.min(16, Math.max(0, 16 * (index + 1) - bits))));
  return masked;
}

function formatV6(groups: number[]): string {
  let gapEnd = 0;
  let gapLength = 1;
  let run = 0;
  for (let index = 0; index < 8; index++) {
    run = groups[index] === 0 ? run + 1 : 0;
    if (run > gapLength) {
      gapLength = run;
      gapEnd = index + 1;
    }
  }
  const words = groups.map((group) => group.toString(16));
  if (gapEnd === 0) return words.join(":");
  return `${words.slice(0, gapEnd - gapLength).join(":")}::${words.slice(gapEnd).join(":")}`;
}

/** The usual spelling; for IPv6, that of RFC 5952. */
export function formatAddress(address: Address): string {
  if (typeof address !== "number") return formatV6(address);
  return `${Math.floor(address / 16777216)}.${Math.floor(address / 65536) % 256}.${Math.floor(address / 256) % 256}.${address % 256}`;
}
