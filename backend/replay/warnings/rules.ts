import { formatDuration } from "../../duration";
import type { Need } from "../analysis/needs";
import { gapOf, Needs } from "../analysis/needs";
import type { LogFile } from "../input/log-file";
import { listed } from "../report/words";

/** A gap rule is blurred when its bound is no more than this many ticks of the log's clock. */
const BLURRED_TICKS = 2;

const LACKS: Record<Need, string> = {
  method: "This log has no method ($request)",
  host: "This log has no host name ($host)",
  status: "This log has no status ($status)",
  bytes: "This log has no sizes ($body_bytes_sent)",
  referer: "This log has no Referer ($http_referer)",
  userAgent: "This log has no user agent ($http_user_agent)",
  cookies: "This log has no cookies ($http_cookie)",
  body: "This log has no request bodies ($request_body)",
  forwardedFor: "This log has no X-Forwarded-For ($http_x_forwarded_for)",
  headers: "A log does not show which headers were sent",
  passes: "A log does not show passes",
  events: "A log has no business events",
  finerTime: "This log's timestamps are too coarse (log $msec)",
};

type Affected = [name: string, needs: Need[]];

function grouped(affected: Affected[], effect: string): string[] {
  return (Object.keys(LACKS) as Need[]).flatMap((need) => {
    const names = affected.filter(([, needs]) => needs.includes(need)).map(([name]) => name);
    return names.length === 0 ? [] : `${LACKS[need]}, ${effect} ${listed(names)}.`;
  });
}

/** `atStart` is what was known when rules were switched off. The rest is judged on the whole of the logs. */
export function ruleWarnings(atStart: Needs, files: LogFile[]): string[] {
  const { policy, tick } = atStart;
  const atEnd = new Needs(policy, files);
  const flows = policy.settings.flows.filter(({ mode }) => mode !== "paused");
  const rules = flows.flatMap((flow) =>
    flow.rules.map((rule) => ({ rule, name: `${flow.name}/${rule.name}`, flow })),
  );
  const { limits } = policy.settings;

  const off = [
    ...rules.map(({ name, rule }): Affected => [name, atStart.ofRule(rule)]),
    ...limits.map(({ name, where, per }): Affected => [`the limit ${name}`, atStart.ofLimit(where, per)]),
  ];
  const starved = [
    ...policy.edge.routes.map(({ name }, index): Affected => [`the route ${name}`, atEnd.ofRoute(index)]),
    ...limits.map(({ name, by }): Affected => [`the limit ${name}`, atEnd.ofParts(by)]),
    ...rules.map(({ name, rule, flow }): Affected => [
      name,
      [...atEnd.ofValues(rule), ...atEnd.ofFlow(flow)],
    ]),
    ["the bots section", atEnd.unmet([policy.edge.bots && "userAgent"])] satisfies Affected,
  ];
  const blurred = rules.flatMap(({ name, rule }) => {
    const ticks = (gapOf(rule) ?? Infinity) / tick;
    return ticks >= 1 && ticks <= BLURRED_TICKS && tick > 1 ? name : [];
  });
  const blur = `This log's timestamps count in steps of ${formatDuration(tick)}, too coarse for exact gaps in`;
  return [
    ...grouped(off, "so this replay switches off"),
    ...grouped(starved, "so it cannot fully feed"),
    ...(blurred.length === 0 ? [] : [`${blur} ${listed(blurred)}. Log $msec.`]),
  ];
}
