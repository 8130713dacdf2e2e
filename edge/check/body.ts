/** Request bodies, for the routes that have fields in them. */
import { headOf, writeBody } from "../collect/record";
import type { Visit } from "../collect/visits";
import { LONGEST_STRING } from "../core/batch";
import { BODY_UNREADABLE } from "../core/request";
import { newSlice } from "../platform/slice";
import { readVariable, variableNamed } from "../platform/variables";
import { CONTENT_LENGTH, headerValue, sent, TRANSFER_ENCODING } from "./headers";

const REQUEST_BODY = variableNamed("request_body");
const inMemory = newSlice();

function keep(visit: Visit, bytes: Pointer | string, length: number): void {
  visit.awaitsBody = false;
  if (length === 0 || length > LONGEST_STRING) headOf(visit).flags |= BODY_UNREADABLE;
  else writeBody(visit, bytes, length);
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
export function readBodyEarly(r: Pointer, visit: Visit, readsChunked: boolean): void {
  const length = tonumber(headerValue(CONTENT_LENGTH));
  const isRead =
    length === undefined
      ? readsChunked && sent(TRANSFER_ENCODING) === 1
      : length > 0 && length <= LONGEST_STRING;
  if (!isRead) return;
  ngx.req.read_body();
  readVariable(r, REQUEST_BODY, inMemory);
  const path = inMemory.length === 0 ? ngx.req.get_body_file() : undefined;
  if (path === undefined) return keep(visit, inMemory.data, inMemory.length);
  const body = spooledBody(path);
  keep(visit, body, body.length);
}

/** Takes the body if nginx still has all of it in memory after the response. */
export function readBodyLate(r: Pointer, visit: Visit): void {
  const length = tonumber(ngx.vars.content_length) ?? 0;
  readVariable(r, REQUEST_BODY, inMemory);
  // Over HTTP/2 a body needs neither header, and one that was spooled shows only by its file.
  const wasSent = length > 0 || (ngx.vars.http_transfer_encoding ?? ngx.vars.request_body_file) !== undefined;
  if (wasSent || inMemory.length > 0)
    keep(visit, inMemory.data, inMemory.length < length ? 0 : inMemory.length);
}
