import type { Address } from "./address";
import { parseAddress } from "./address";
import { createAutomaton, createMatcher, NO_MATCH } from "./automaton";
import type { EdgeBot, EdgePolicy, EdgeRoute, InlineWhere } from "./edge-policy";
import { normalisePath } from "./path";
import { inRanges } from "./ranges";
import type { Request } from "./request";
import { FORWARDED } from "./request";

export const UNROUTED = -1;
const LONGEST_USER_AGENT = 512;

/** What the policy makes of a path. */
export interface Place {
  ignored: boolean;
  /** An index into the policy's routes, or `UNROUTED`. */
  route: number;
  routeName: string;
  asset: boolean;
}

/** What the policy makes of an address. */
export interface Origin {
  address: Address | undefined;
  allowed: boolean;
  cdn: boolean;
  private: boolean;
}

/** What the policy makes of a request before it is answered. */
export interface Classified extends Place {
  /** Normalised. It may be left empty, for whoever needs it to work out. */
  path: string;
  address: Address | undefined;
  allowed: boolean;
  /** The address is a proxy's, so no rule or limit acts on it. */
  proxy: boolean;
}

export const PAGE: Place = { ignored: false, route: UNROUTED, routeName: "", asset: false };
const ASSET: Place = { ignored: false, route: UNROUTED, routeName: "", asset: true };
const IGNORED: Place = { ignored: true, route: UNROUTED, routeName: "", asset: false };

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

export function whereCovers(where: InlineWhere, route: number, asset: boolean): boolean {
  return (asset ? where.assets : where.pages) && where.routes[route + 1];
}

export function whereMatches(where: InlineWhere, route: number, asset: boolean, method: string): boolean {
  return whereCovers(where, route, asset) && methodMatches(where.methods, method);
}

/** Places a request, given the patterns that its path matches. */
export type Router = (this: void, patterns: readonly number[], request: Request) => Place;

export function createRouter(policy: EdgePolicy): Router {
  const places = policy.routes.map(({ name }, route) => ({
    ignored: false,
    route,
    routeName: name,
    asset: false,
  }));
  return (patterns, request) => {
    for (const pattern of patterns) {
      const route = pattern - policy.ignores;
      if (route < 0) return IGNORED;
      if (route >= places.length) return ASSET;
      if (routeMatches(policy.routes[route], request)) return places[route];
    }
    return PAGE;
  };
}

/** Whether the router needs a request's method or host, to place a path that matches these patterns. */
export function dependsOnRequest(policy: EdgePolicy, patterns: readonly number[]): boolean {
  const route = patterns.length === 0 ? undefined : policy.routes[patterns[0] - policy.ignores];
  return route !== undefined && route.methods.length + route.hosts.length > 0;
}

export function originOf(policy: EdgePolicy, address: Address | undefined): Origin {
  return {
    address,
    allowed: address !== undefined && inRanges(policy.allow, address),
    cdn: address !== undefined && inRanges(policy.cdns, address),
    private: address !== undefined && inRanges(policy.privates, address),
  };
}

export const BLOCKS = 16_384;

/** Which /14 an IPv4 address is in. */
export function blockOf(address: number): number {
  return address >>> 18;
}

/** Sets to 1 the blocks in which `originOf` finds any address allowed, a CDN's or private. */
export function markListedBlocks(policy: EdgePolicy, blocks: { [block: number]: number }): void {
  for (const { v4 } of [policy.allow, policy.cdns, policy.privates]) {
    for (let index = 0; index < v4.length; index += 2) {
      for (let block = blockOf(v4[index]); block <= blockOf(v4[index + 1]); block++) blocks[block] = 1;
    }
  }
}

export function classifiedAs(request: Request, path: string, place: Place, origin: Origin): Classified {
  return {
    path,
    ignored: place.ignored,
    route: place.route,
    routeName: place.routeName,
    asset: place.asset,
    address: origin.address,
    allowed: origin.allowed,
    proxy: origin.cdn || (origin.private && (request.flags & FORWARDED) !== 0),
  };
}

export function createClassifier(policy: EdgePolicy): (this: void, request: Request) => Classified {
  const matchPath = createMatcher(policy.paths);
  const placeOf = createRouter(policy);
  return (request) => {
    const path = normalisePath(request.url);
    return classifiedAs(
      request,
      path,
      placeOf(matchPath(path), request),
      originOf(policy, parseAddress(request.address)),
    );
  };
}

/** Names the bot that a user agent declares itself to be. */
export function createBotFinder(policy: EdgePolicy): (this: void, userAgent: string) => EdgeBot | undefined {
  const bots = policy.bots;
  if (bots === undefined) return () => undefined;
  const { matchLowest } = createAutomaton(bots.userAgents, false);
  return (userAgent) => {
    const found = matchLowest(userAgent.substring(0, LONGEST_USER_AGENT));
    return found === NO_MATCH ? undefined : bots.list[found];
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
