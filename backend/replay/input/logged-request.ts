import type { EdgePolicy } from "../../../edge/core/edge-policy";
import type { Ranges } from "../../../edge/core/ranges";
import type { Request } from "../../../edge/core/request";
import * as flag from "../../../edge/core/request";
import { withoutPort } from "../formats/addresses";
import type { Entry } from "../formats/entry";
import { realAddress } from "./real-ip";

/** A request and where it was found. Its `url` is empty if nginx could make no request of what was sent. */
export interface LoggedRequest extends Request {
  /** The file's place among those named, from 0, and the line's in the file, from 1. */
  file: number;
  line: number;
  /** The whole header, since each policy names its own cookies. */
  cookies: string;
}

const ORIGIN = /^https?:\/\/([^/?]*)/i;
const DOCUMENT = /html|json/i;

function flagsOf(entry: Entry): number {
  const { fetchSite, responseType } = entry;
  return (
    (entry.forwardedFor ? flag.FORWARDED : 0) |
    (fetchSite === "same-origin" || fetchSite === "same-site" ? flag.FROM_PAGE : 0) |
    (fetchSite === "cross-site" && entry.fetchDest !== undefined && entry.fetchDest !== "document"
      ? flag.CROSS_SITE
      : 0) |
    (responseType !== undefined && DOCUMENT.test(responseType) ? flag.ANSWERED_DOCUMENT : 0) |
    (entry.referer === undefined ? flag.NO_REFERER_LOGGED : 0) |
    (entry.userAgent === undefined ? flag.NO_USER_AGENT_LOGGED : 0) |
    (entry.body === undefined ? flag.NO_BODY_LOGGED : 0)
  );
}

/** Takes the host out of a whole URL, as nginx does. */
function splitOrigin(entry: Entry, url: string): string {
  const origin = url.startsWith("/") ? null : ORIGIN.exec(url);
  if (origin === null) return url;
  entry.host = origin[1];
  const rest = url.slice(origin[0].length);
  return rest.startsWith("/") ? rest : `/${rest}`;
}

/** The request that the edge would have collected, but for its cookies. */
export function requestOf(
  entry: Entry,
  file: number,
  line: number,
  trusted: Ranges | undefined,
): LoggedRequest {
  const { address, forwardedFor, query } = entry;
  const path = splitOrigin(entry, entry.url ?? "");
  return {
    time: entry.time,
    address: trusted !== undefined && forwardedFor ? realAddress(address, forwardedFor, trusted) : address,
    method: entry.method || "GET",
    host: entry.host ? withoutPort(entry.host).toLowerCase() : "",
    url: query && path !== "" && !path.includes("?") ? `${path}?${query}` : path,
    status: entry.status ?? 0,
    bytes: entry.bytes !== undefined && entry.bytes > 0 && entry.bytes < Infinity ? entry.bytes : 0,
    referer: entry.referer ?? "",
    userAgent: entry.userAgent ?? "",
    contentType: entry.contentType ?? "",
    body: entry.body ?? "",
    session: "",
    user: "",
    pass: "",
    traits: 0,
    flags: flagsOf(entry),
    verdict: "pass",
    file,
    line,
    cookies: entry.cookies ?? "",
  };
}

/** The value, as sent, of the first cookie of that name. */
function findCookie(header: string, name: string): string {
  const prefix = `${name}=`;
  for (const pair of name === "" ? [] : header.split(";")) {
    const at = pair.indexOf(prefix);
    if (at >= 0 && pair.slice(0, at).trim() === "") return pair.slice(at + prefix.length);
  }
  return "";
}

export function readCookies(request: LoggedRequest, { session, user }: EdgePolicy["cookies"]): void {
  if (request.cookies === "") return;
  request.session = findCookie(request.cookies, session);
  request.user = findCookie(request.cookies, user);
}
