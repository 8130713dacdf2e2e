import type { Address } from "./address";

/** Address ranges as sorted lists of first and last addresses, in turn. No two ranges overlap. */
export interface Ranges {
  v4: number[];
  v6: number[][];
}

/** Orders two addresses of one family. */
export function compareAddresses(left: Address, right: Address): number {
  if (typeof left === "number") return left - (right as number);
  for (let index = 0; index < 8; index++) {
    const difference = left[index] - (right as number[])[index];
    if (difference !== 0) return difference;
  }
  return 0;
}

export function inRanges(ranges: Ranges, address: Address): boolean {
  const bounds: Address[] = typeof address === "number" ? ranges.v4 : ranges.v6;
  let low = 0;
  let high = bounds.length >>> 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compareAddresses(address, bounds[2 * middle]) < 0) high = middle;
    else if (compareAddresses(address, bounds[2 * middle + 1]) > 0) low = middle + 1;
    else return true;
  }
  return false;
}
