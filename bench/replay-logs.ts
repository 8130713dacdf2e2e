/** A request in every format that replay reads, for benchmarks and tests. */
import { cookies, iso, LOG_LINES } from "../demo/simulator/log-lines";
import type { Request } from "../edge/core/request";

const { combined, json, collector } = LOG_LINES;

function caddy({ time, address, method, host, url, status, bytes, userAgent, referer }: Request): string {
  const headers = { "User-Agent": [userAgent], Accept: ["*/*"], ...(referer && { Referer: [referer] }) };
  const request = {
    remote_ip: address,
    remote_port: "41342",
    proto: "HTTP/2.0",
    method,
    host,
    uri: url,
    headers,
  };
  return JSON.stringify({
    level: "info",
    ts: time / 1000,
    logger: "http.log.access",
    request,
    size: bytes,
    status,
  });
}

function traefik(request: Request): string {
  return JSON.stringify({
    ClientHost: request.address,
    DownstreamContentSize: request.bytes,
    DownstreamStatus: request.status,
    RequestHost: request.host,
    RequestMethod: request.method,
    RequestPath: request.url,
    StartUTC: iso(request.time),
    level: "info",
    request_Referer: request.referer || undefined,
    "request_User-Agent": request.userAgent,
  });
}

function alb({ time, address, method, host, url, status, bytes, userAgent }: Request): string {
  return (
    `https ${iso(time)} app/shop/50dc6c49 ${address}:2817 10.0.0.1:80 0.000 0.001 0.000 ${status} ${status} 34 ${bytes} ` +
    `"${method} https://${host}:443${url} HTTP/1.1" "${userAgent}" ECDHE-RSA-AES128-GCM-SHA256 TLSv1.2 - "Root=1-58337262"`
  );
}

function cloudFront(request: Request): string {
  const { time, address, method, host, url, status, bytes, userAgent, referer } = request;
  const [path, query = ""] = url.split("?");
  const sent = [referer, userAgent, query, cookies(request)].map((value) => encodeURI(value) || "-");
  const start = [
    iso(time).slice(0, 10),
    iso(time).slice(11, 19),
    "LAX1",
    bytes,
    address,
    method,
    "d1.cloudfront.net",
  ];
  return [...start, encodeURI(path), status, ...sent, "Miss", "SOX4xwn4", host, "https", 23, 0.001, "-"].join(
    "\t",
  );
}

export const CUSTOM_FORMAT = '$msec|$remote_addr|$status|"$request"|"$http_referer"|"$http_user_agent"';

export function customLine({ time, address, status, method, url, referer, userAgent }: Request): string {
  return `${(time / 1000).toFixed(3)}|${address}|${status}|"${method} ${url} HTTP/1.1"|"${referer || "-"}"|"${userAgent}"`;
}

/** Those that are recognised without a flag. */
export const WRITERS: Record<string, (request: Request) => string> = {
  combined,
  common: (request) => combined(request).replace(/ "[^"]*" "[^"]*"$/, ""),
  main: (request) => `${combined(request)} "-"`,
  "host first": (request) => `${request.host}:443 ${combined(request)}`,
  "ingress-nginx": (request) =>
    `${combined(request)} 86 0.004 [shop-web-80] [] 10.1.0.7:8080 612 0.004 200 5f1c2d`,
  "nginx JSON": json,
  Caddy: caddy,
  Traefik: traefik,
  ALB: alb,
  CloudFront: cloudFront,
  "#CS#": collector,
  bars: ({ time, address, url }) => `${iso(time).slice(0, 16).replace("T", " ")}||${address}||${url}`,
  syslog: (request) => `<190>Jan  2 08:00:00 gateway nginx: ${combined(request)}`,
  "container runtime": (request) => `${iso(request.time)} stdout F ${combined(request)}`,
  "Docker json-file": (request) =>
    JSON.stringify({ log: `${combined(request)}\n`, stream: "stdout", time: iso(request.time) }),
};
