import type { Address } from "./address";
import { parseAddress } from "./address";
import { createMatcher } from "./automaton";
import type { EdgeBot, EdgePolicy, EdgeRoute, InlineWhere } from "./edge-policy";
import { normalisePath } from "./path";
import { inRanges } from "./ranges";
import type { Request } from "./request";
import { FORWARDED } from "./request";

export const UNROUTED = -1;
const LONGEST_USER_AGENT = 512;

/** What the policy makes of a request before it is answered. */
export interface Classified {
  path: string;
  ignored: boolean;
  /** An index into the policy's routes, or `UNROUTED`. */
  route: number;
  routeName: string;
  asset: boolean;
  address: Address | undefined;
  allowed: boolean;
  /** The address is a proxy's, so no rule or limit acts on it. */
  proxy: boolean;
}

function methodMatches(methods: string[], method: string): boolean {
  return methods.length === 0 || methods.includes(method) || (method === "HEAD" && methods.includes("GET"));
}

function hostMatches(hosts: string[], host: string): boolean {
  for (const wanted of hosts) {
    if (wanted.startsWith("*.") ? host.endsWith(wanted.substring(1)) : host === wanted) return true;
  }
  return hosts.length === 0;
}

function routeMatches(route: EdgeRoute, request: Request): boolean {
  return methodMatches(route.methods, request.method) && hostMatches(route.hosts, request.host);
}

export function whereMatches(where: InlineWhere, route: number, asset: boolean, method: string): boolean {
  return (
    (asset ? where.assets : where.pages) && where.routes[route + 1] && methodMatches(where.methods, method)
  );
}

export function createClassifier(policy: EdgePolicy): (this: void, request: Request) => Classified {
  const matchPath = createMatcher(policy.paths);
  const firstAsset = policy.ignores + policy.routes.length;

  return (request) => {
    const path = normalisePath(request.url);
    let ignored = false;
    let route = UNROUTED;
    let asset = false;
    for (const pattern of matchPath(path)) {
      if (pattern < policy.ignores) ignored = true;
      else if (pattern >= firstAsset) asset = true;
      else if (routeMatches(policy.routes[pattern - policy.ignores], request))
        route = pattern - policy.ignores;
      else continue;
      break;
    }
    const address = parseAddress(request.address);
    const forwarded = (request.flags & FORWARDED) !== 0;
    return {
      path,
      ignored,
      route,
      routeName: route === UNROUTED ? "" : policy.routes[route].name,
      asset,
      address,
      allowed: address !== undefined && inRanges(policy.allow, address),
      proxy:
        address !== undefined &&
        (inRanges(policy.cdns, address) || (forwarded && inRanges(policy.privates, address))),
    };
  };
}

/** Names the bot that a user agent declares itself to be. */
export function createBotFinder(policy: EdgePolicy): (this: void, userAgent: string) => EdgeBot | undefined {
  const bots = policy.bots;
  if (bots === undefined) return () => undefined;
  const matchUserAgent = createMatcher(bots.userAgents);
  return (userAgent) => {
    const found = matchUserAgent(userAgent.substring(0, LONGEST_USER_AGENT));
    return found.length === 0 ? undefined : bots.list[found[0]];
  };
}

/** Whether an allowed bot is at an address known to be its own, and so is neither scored nor refused by rule. */
export function isKnownGoodBot(bot: EdgeBot | undefined, address: Address | undefined): boolean {
  return (
    bot?.rule === "allow" &&
    bot.ranges !== undefined &&
    address !== undefined &&
    inRanges(bot.ranges, address)
  );
}
