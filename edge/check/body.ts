/** Request bodies, for the routes that have fields in them. */
import { LONGEST_STRING } from "../core/batch";
import type { Request } from "../core/request";
import { BODY_UNREADABLE } from "../core/request";
import { variable } from "../platform/nginx";
import { CONTENT_LENGTH, headerValue, sent, TRANSFER_ENCODING } from "./headers";

function keep(request: Request, body: string): void {
  if (body === "" || body.length > LONGEST_STRING) request.flags |= BODY_UNREADABLE;
  else request.body = body;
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
 * Gives whether the body is settled.
 */
export function readBodyEarly(r: Pointer, request: Request, readsChunked: boolean): boolean {
  const length = tonumber(headerValue(CONTENT_LENGTH));
  if (length === 0) return true;
  if (length === undefined ? !readsChunked || sent(TRANSFER_ENCODING) === 0 : length > LONGEST_STRING)
    return false;
  ngx.req.read_body();
  const path = ngx.req.get_body_file();
  keep(request, path === undefined ? variable(r, "request_body") : spooledBody(path));
  return true;
}

/** Takes the body if nginx still has it in memory after the response. */
export function readBodyLate(r: Pointer, request: Request): void {
  const body = variable(r, "request_body");
  const length = tonumber(variable(r, "content_length")) ?? 0;
  if (body !== "" || length > 0 || variable(r, "http_transfer_encoding") !== "")
    keep(request, body.length < length ? "" : body);
}
