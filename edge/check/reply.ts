/** The edge's own responses. Each ends the request, so that `error_page` cannot turn it into another. */
import type { Passes } from "../challenge/passes";
import type { Ruling } from "../core/gate";
import { preferredLanguage } from "../core/language";
import type { Request } from "../core/request";
import { WANTS_PAGE } from "../core/request";
import {
  ACCEPT_LANGUAGE,
  CONTENT_LENGTH,
  cookieHeader,
  headerValue,
  sent,
  TRANSFER_ENCODING,
} from "./headers";
import { url as incomingUrl } from "./incoming";
import { textOf } from "../platform/slice";
import type { Refusal } from "./pages";
import type { Rules } from "./rules";
import { fill } from "./template";

/** The bundle of edge/browser, which the build puts in front of this code. */
declare const BROWSER_SCRIPT: string;

const HTML = "text/html; charset=utf-8";
const values = { reference: "", puzzle: "", nonce: "" };

function respond(status: number, type: string, parts: string[], length: number): void {
  // An unread body would be taken for the next request on the connection.
  if (sent(CONTENT_LENGTH) + sent(TRANSFER_ENCODING) > 0) ngx.req.discard_body();
  ngx.status = status;
  ngx.header["Content-Type"] = type;
  ngx.header["Content-Length"] = length;
  ngx.header["Cache-Control"] = "no-store";
  ngx.print(parts);
  ngx.exit(ngx.HTTP_OK);
}

export function sendScript(): void {
  respond(200, "text/javascript", [BROWSER_SCRIPT], BROWSER_SCRIPT.length);
}

/** A browser would read a URL that begins with two slashes as the name of another host. */
function sameSiteLocation(url: string): string {
  return url.startsWith("//") || url.startsWith("/\\") || url.charCodeAt(1) <= 32 ? `/.${url}` : url;
}

export function refuse(request: Request, ruling: Ruling, rules: Rules, passes: Passes): void {
  const refusal = ruling.verdict as Refusal;
  const isChallenge = refusal === "challenge";
  // Only a GET can be asked again unchanged once the challenge is solved.
  const isSolvable = isChallenge && request.method === "GET";
  const cookies = isSolvable ? passes.redeem(cookieHeader(), request, rules.policy) : undefined;
  if (cookies !== undefined) {
    ngx.header["Set-Cookie"] = cookies;
    ngx.header["Location"] = sameSiteLocation(textOf(incomingUrl));
    return respond(303, HTML, [], 0);
  }
  ngx.header["Crawlbrake-Action"] = refusal;
  ngx.header["Crawlbrake-Reference"] = ruling.reference;
  if (refusal === "throttle") ngx.header["Retry-After"] = Math.ceil((ruling.until - request.time) / 1000);
  const isPage = (request.flags & WANTS_PAGE) !== 0 && (isSolvable || !isChallenge);
  values.reference = ruling.reference;
  if (isPage && isChallenge) {
    values.puzzle = passes.newChallenge(rules.policy, request.time);
    // A Content-Security-Policy that is set in nginx commonly takes this for its nonce.
    values.nonce = ngx.vars.request_id ?? "";
  }
  const template = rules.pages[isPage ? preferredLanguage(headerValue(ACCEPT_LANGUAGE)) : "json"][refusal];
  const status = refusal === "throttle" ? 429 : 403;
  respond(status, isPage ? HTML : "application/json", template.parts, fill(template, values));
}
