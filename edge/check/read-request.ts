import type { Passes } from "../challenge/passes";
import { findCookie } from "../core/cookie";
import type { Request } from "../core/request";
import {
  CROSS_SITE,
  FORWARDED,
  FROM_PAGE,
  HEADERS_KNOWN,
  SECURE,
  SENT_ACCEPT,
  SENT_ACCEPT_ENCODING,
  SENT_ACCEPT_LANGUAGE,
  SENT_CLIENT_HINTS,
  SENT_FETCH_METADATA,
  WANTS_PAGE,
} from "../core/request";
import { Cache } from "../platform/cache";
import { variable } from "../platform/nginx";
import type { Rules } from "./rules";
import {
  ACCEPT,
  ACCEPT_ENCODING,
  ACCEPT_LANGUAGE,
  CLIENT_HINTS,
  CONTENT_TYPE,
  cookieHeader,
  FETCH_DEST,
  FETCH_SITE,
  FORWARDED_FOR,
  headerValue,
  REFERER,
  scanHeaders,
  sent,
  USER_AGENT,
} from "./headers";
import { get_request } from "resty.core.base";

const HEADER_TRAIT_BITS = 6;

/** By connection, as nginx spells the list of ciphers anew each time. Browsers add random ones, called GREASE. */
const tlsTraits = new Cache(2 ** 21, () => {
  const r = get_request();
  const [ciphers] = string.gsub(variable(r, "ssl_ciphers"), "0x%xa%xa:?", "");
  return (
    (ngx.crc32_short(variable(r, "ssl_protocol") + ciphers) >>> (HEADER_TRAIT_BITS + 1)) << HEADER_TRAIT_BITS
  );
});

function headerTraits(): number {
  return (
    HEADERS_KNOWN +
    sent(ACCEPT) * SENT_ACCEPT +
    sent(ACCEPT_LANGUAGE) * SENT_ACCEPT_LANGUAGE +
    sent(ACCEPT_ENCODING) * SENT_ACCEPT_ENCODING +
    sent(FETCH_SITE) * SENT_FETCH_METADATA +
    sent(CLIENT_HINTS) * SENT_CLIENT_HINTS
  );
}

function originFlag(): number {
  const site = headerValue(FETCH_SITE);
  if (site === "same-origin" || site === "same-site") return FROM_PAGE;
  return site === "cross-site" && headerValue(FETCH_DEST) !== "document" ? CROSS_SITE : 0;
}

function headerFlags(): number {
  const wantsPage = headerValue(ACCEPT).includes("text/html");
  return sent(FORWARDED_FOR) * FORWARDED + originFlag() + (wantsPage ? WANTS_PAGE : 0);
}

/** Fills `request` with all that is known before the response, but for the body. */
export function readRequest(r: Pointer, request: Request, time: number, rules: Rules, passes: Passes): void {
  scanHeaders(r);
  const isSecure = variable(r, "https") !== "";
  const cookies = cookieHeader();
  request.time = time;
  request.address = variable(r, "remote_addr");
  request.method = variable(r, "request_method");
  request.host = variable(r, "host");
  request.url = variable(r, "request_uri");
  request.status = 0;
  request.bytes = 0;
  request.referer = headerValue(REFERER);
  request.userAgent = headerValue(USER_AGENT);
  request.contentType = headerValue(CONTENT_TYPE);
  request.body = "";
  request.traits = headerTraits() + (isSecure ? tlsTraits.get(variable(r, "connection")) : 0);
  request.flags = headerFlags() + (isSecure ? SECURE : 0);
  request.verdict = "pass";
  request.session = rules.sessionPrefix === undefined ? "" : findCookie(cookies, rules.sessionPrefix);
  request.user = rules.userPrefix === undefined ? "" : findCookie(cookies, rules.userPrefix);
  request.pass = passes.idIn(cookies, time);
}
