import { once } from "node:events";
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { request } from "node:http";
import { text } from "node:stream/consumers";

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Sending {
  method?: string;
  /** Goes in X-Forwarded-For. */
  from?: string;
  headers?: Record<string, string | string[]>;
  body?: string | Buffer;
}

/** One request on its own connection. Unlike `fetch`, it sends the path as written and adds no headers. */
export async function send(origin: string, path: string, { method, from, headers, body }: Sending = {}) {
  const sent = request(origin, {
    path,
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { ...(from !== undefined && { "x-forwarded-for": from }), ...headers },
    agent: false,
  }).end(body);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) } as Reply;
}
