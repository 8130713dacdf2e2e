/** The request that is being read. These slices are good until nginx turns to another. */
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
import { readVariable, variableNamed, variableText } from "../platform/variables";
import { holds, isFilled, newSlice } from "../platform/slice";
import {
  ACCEPT,
  ACCEPT_ENCODING,
  ACCEPT_LANGUAGE,
  CLIENT_HINTS,
  FETCH_DEST,
  FETCH_SITE,
  FORWARDED_FOR,
  header,
  headerValue,
  sent,
} from "./headers";

export const address = newSlice();
export const binaryAddress = newSlice();
export const method = newSlice();
export const host = newSlice();
export const url = newSlice();
export const session = newSlice();
export const user = newSlice();
/** The id of a valid pass. */
export const pass = newSlice();
const https = newSlice();

const REMOTE_ADDR = variableNamed("remote_addr");
const BINARY_REMOTE_ADDR = variableNamed("binary_remote_addr");
const REQUEST_METHOD = variableNamed("request_method");
const HOST = variableNamed("host");
const REQUEST_URI = variableNamed("request_uri");
const HTTPS = variableNamed("https");
const CONNECTION = variableNamed("connection");
const HEADER_TRAIT_BITS = 6;

/** By connection, as nginx spells the list of ciphers anew each time. Browsers add random ones, called GREASE. */
const tlsTraits = new Cache(2 ** 20, () => {
  const [ciphers] = string.gsub(`${ngx.vars.ssl_protocol} ${ngx.vars.ssl_ciphers}`, "0x%xa%xa:?", "");
  return (ngx.crc32_short(ciphers) >>> (HEADER_TRAIT_BITS + 1)) << HEADER_TRAIT_BITS;
});

export function readVariables(r: Pointer): void {
  readVariable(r, REMOTE_ADDR, address);
  readVariable(r, BINARY_REMOTE_ADDR, binaryAddress);
  readVariable(r, REQUEST_METHOD, method);
  readVariable(r, HOST, host);
  readVariable(r, REQUEST_URI, url);
  readVariable(r, HTTPS, https);
}

export function readTraits(r: Pointer): number {
  return (
    HEADERS_KNOWN +
    sent(ACCEPT) * SENT_ACCEPT +
    sent(ACCEPT_LANGUAGE) * SENT_ACCEPT_LANGUAGE +
    sent(ACCEPT_ENCODING) * SENT_ACCEPT_ENCODING +
    sent(FETCH_SITE) * SENT_FETCH_METADATA +
    sent(CLIENT_HINTS) * SENT_CLIENT_HINTS +
    (https.length === 0 ? 0 : tlsTraits.get(variableText(r, CONNECTION)))
  );
}

/** The values of Sec-Fetch-Site differ in length. */
function siteFlag(): number {
  const length = header(FETCH_SITE).length;
  if (length === "same-origin".length || length === "same-site".length) return FROM_PAGE;
  return length === "cross-site".length && headerValue(FETCH_DEST) !== "document" ? CROSS_SITE : 0;
}

export function readFlags(): number {
  const wantsPage = holds(header(ACCEPT), "text/html") * WANTS_PAGE;
  return sent(FORWARDED_FOR) * FORWARDED + siteFlag() + wantsPage + isFilled(https) * SECURE;
}
