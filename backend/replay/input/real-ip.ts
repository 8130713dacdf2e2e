import { parseAddress } from "../../../edge/core/address";
import type { Ranges } from "../../../edge/core/ranges";
import { inRanges } from "../../../edge/core/ranges";
import { withoutPort } from "../formats/addresses";

/** The client as nginx's recursive realip finds it: the last address that is not a trusted proxy's. */
export function realAddress(peer: string, forwardedFor: string, trusted: Ranges): string {
  const hops = forwardedFor.split(/[ ,]+/).filter((hop) => hop !== "");
  let client = peer;
  let address = parseAddress(peer);
  while (address !== undefined && hops.length > 0 && inRanges(trusted, address)) {
    const hop = withoutPort(hops.pop()!);
    address = parseAddress(hop);
    if (address !== undefined) client = hop;
  }
  return client;
}
