/** Request bodies, for the routes that have fields in them. */
import { headOf } from "../collect/record";
import type { Visit } from "../collect/visits";
import { LONGEST_STRING } from "../core/batch";
import { BODY_UNREADABLE } from "../core/request";
import { CONTENT_LENGTH, headerValue, sent, TRANSFER_ENCODING } from "./headers";

function keep(visit: Visit, body: string): void {
  visit.awaitsBody = false;
  if (body === "" || body.length > LONGEST_STRING) headOf(visit).flags |= BODY_UNREADABLE;
  else visit.body = body;
}

function spooledBody(path: string): string {
  const [file] = io.open(path, "rb");
  if (file === undefined) return "";
  const body = file.read(LONGEST_STRING + 1);
  file.close();
  return body ?? "";
}

/**
 * Reads a small body of a stated length before the app does, as nginx may later stream, spool or discard it.
 * Any other is left alone: it may be a stream, and this early nginx would hold it to the wrong size limit.
 */
export function readBodyEarly(visit: Visit, readsChunked: boolean): void {
  const length = tonumber(headerValue(CONTENT_LENGTH));
  const isRead =
    length === undefined
      ? readsChunked && sent(TRANSFER_ENCODING) === 1
      : length > 0 && length <= LONGEST_STRING;
  if (!isRead) return;
  ngx.req.read_body();
  const path = ngx.req.get_body_file();
  keep(visit, path === undefined ? (ngx.vars.request_body ?? "") : spooledBody(path));
}

/** Takes the body if nginx still has it in memory after the response. */
export function readBodyLate(visit: Visit): void {
  const { request_body: body = "", content_length: length = "0" } = ngx.vars;
  // Over HTTP/2 a body needs neither header, and one that was spooled shows only by its file.
  const wasSent =
    length !== "0" || (ngx.vars.http_transfer_encoding ?? ngx.vars.request_body_file) !== undefined;
  if (body !== "" || wasSent) keep(visit, body.length < Number(length) ? "" : body);
}
