/** A request as each kind of server would log it. */
import type { Request } from "../../edge/core/request";
import { SESSION_COOKIE } from "../airline";

export const iso = (time: number): string => new Date(time).toISOString();
const requestLine = ({ method, url }: Request): string => `${method} ${url} HTTP/1.1`;
export const cookies = ({ session }: Request): string =>
  session === "" ? "" : `${SESSION_COOKIE}=${session}`;

function localTime(time: number): string {
  const [, day, month, year, clock] = new Date(time).toUTCString().split(" ");
  return `${day}/${month}/${year}:${clock} +0000`;
}

/** nginx's default escaping. */
function escaped(bytes: string): string {
  const escape = (byte: string) => `\\x${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return bytes.replace(/["\\\x00-\x1f\x7f-\xff]/g, escape) || "-";
}

function combined(request: Request): string {
  const { address, time, status, bytes, referer, userAgent } = request;
  return `${address} - - [${localTime(time)}] "${escaped(requestLine(request))}" ${status} ${bytes} "${escaped(referer)}" "${escaped(userAgent)}"`;
}

function json(request: Request): string {
  return JSON.stringify({
    msec: (request.time / 1000).toFixed(3),
    remote_addr: request.address,
    host: request.host,
    request: requestLine(request),
    status: request.status,
    body_bytes_sent: request.bytes,
    http_referer: request.referer,
    http_user_agent: request.userAgent,
    http_cookie: cookies(request),
    content_type: request.contentType,
    request_body: request.body,
  });
}

function collector(request: Request): string {
  const { time, method, contentType, body, referer, address, userAgent } = request;
  const stamp = `${iso(time).slice(0, 19)}+00:00`;
  const sent = [
    localTime(time),
    requestLine(request),
    method,
    contentType,
    body,
    referer,
    address,
    userAgent,
  ];
  return [...sent, stamp, "192.0.2.1", cookies(request), "12"].join("#CS#");
}

/** Each gives a byte string with no line end. */
export const LOG_LINES = { combined, json, collector };
