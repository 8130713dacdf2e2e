import type { Format } from "./entry";
import { keyedParser } from "./json";
import { setterOf } from "./variables";

/** Keys that configurations commonly give to a variable in place of its own name. */
const ALIASES = new Map(
  Object.entries({
    time: "time_iso8601",
    timestamp: "time_iso8601",
    "@timestamp": "time_iso8601",
    remote_ip: "remote_addr",
    method: "request_method",
    path: "uri",
    request_query: "args",
    vhost: "host",
    referer: "http_referer",
    http_referrer: "http_referer",
    user_agent: "http_user_agent",
    x_forwarded_for: "http_x_forwarded_for",
  }),
);

/** JSON lines keyed by the names of nginx's variables. */
export const nginxJson: Format = {
  name: "nginx JSON",
  parser: () => keyedParser((key) => setterOf(ALIASES.get(key) ?? key)),
};
