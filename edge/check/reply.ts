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
import { CHALLENGE_SLOT } from "./pages";
import type { Rules } from "./rules";

/** The bundle of edge/browser, which the build puts in front of this code. */
declare const BROWSER_SCRIPT: string;

/** The script is asked for at the challenged page's own path, which is sure to lead to the edge. */
export const SCRIPT_QUERY = "?crawlbrake=challenge.js";
const HTML = "text/html; charset=utf-8";
const ADVICE: Record<Refusal, string> = {
  block: "Requests like yours are blocked for a while.",
  challenge: "Open a page of this site in a browser, then try again.",
  throttle: "Too many requests. Try again later.",
};

function respond(status: number, type: string, body: string): void {
  // An unread body would be taken for the next request on the connection.
  if (sent(CONTENT_LENGTH) + sent(TRANSFER_ENCODING) > 0) ngx.req.discard_body();
  ngx.status = status;
  ngx.header["Content-Type"] = type;
  ngx.header["Content-Length"] = body.length;
  ngx.header["Cache-Control"] = "no-store";
  ngx.print(body);
  ngx.exit(ngx.HTTP_OK);
}

export function sendScript(): void {
  respond(200, "text/javascript", BROWSER_SCRIPT);
}

/** A browser would read a URL that begins with two slashes as the name of another host. */
function sameSiteLocation(url: string): string {
  return url.startsWith("//") || url.startsWith("/\\") || url.charCodeAt(1) <= 32 ? `/.${url}` : url;
}

function withChallenge(page: string, challenge: string): string {
  // The nonce is the one that a Content-Security-Policy set in nginx commonly names.
  const script = `<script defer src="${SCRIPT_QUERY}" nonce="${ngx.vars.request_id}" data-challenge="${challenge}"></script>`;
  return page.replace(CHALLENGE_SLOT, script);
}

export function refuse(request: Request, ruling: Ruling, rules: Rules, passes: Passes): void {
  const refusal = ruling.verdict as Refusal;
  const reference = ruling.reference;
  const status = refusal === "throttle" ? 429 : 403;
  const isChallenge = refusal === "challenge";
  // Only a GET can be asked again unchanged once the challenge is solved.
  const isSolvable = isChallenge && request.method === "GET";
  const cookies = isSolvable ? passes.redeem(cookieHeader(), request, rules.policy) : undefined;
  if (cookies !== undefined) {
    ngx.header["Set-Cookie"] = cookies;
    ngx.header["Location"] = sameSiteLocation(textOf(incomingUrl));
    return respond(303, HTML, "");
  }
  ngx.header["Crawlbrake-Action"] = refusal;
  ngx.header["Crawlbrake-Reference"] = reference;
  if (refusal === "throttle") ngx.header["Retry-After"] = Math.ceil((ruling.until - request.time) / 1000);
  if ((request.flags & WANTS_PAGE) === 0 || (isChallenge && !isSolvable)) {
    const json = `{"action":"${refusal}","reference":"${reference}","message":"${ADVICE[refusal]}"}\n`;
    return respond(status, "application/json", json);
  }
  const page = table.concat(rules.pages[preferredLanguage(headerValue(ACCEPT_LANGUAGE))][refusal], reference);
  respond(
    status,
    HTML,
    isChallenge ? withChallenge(page, passes.newChallenge(rules.policy, request.time)) : page,
  );
}
