import { parseAddress } from "../../../edge/core/address";

/** nginx writes `unix:` for a client on a socket. */
export function isAddress(text: string): boolean {
  return parseAddress(text) !== undefined || text === "unix:";
}

/** For `203.0.113.7:443`, `[2001:db8::1]:443` and `example.com:443`. A bare IPv6 address stays whole. */
export function withoutPort(text: string): string {
  if (text.startsWith("[")) return text.slice(1, text.indexOf("]"));
  const colon = text.indexOf(":");
  return colon < 0 || text.includes(":", colon + 1) ? text : text.slice(0, colon);
}
