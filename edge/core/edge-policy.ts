import type { Program } from "./program";
import type { Ranges } from "./ranges";

/**
 * The part of a policy that is checked inline, compiled by the backend and sent to gateways as JSON.
 * Its strings are ASCII, but for the pages, so they read the same as bytes and as text.
 */
export interface EdgePolicy {
  /** The whole policy only observes: no limit, bot rule or flow refuses anyone. Bans by hand still do. */
  observe: boolean;
  /** Cookie names; empty when not set. */
  cookies: { session: string; user: string };
  /** Numbered in this order: `ignores` patterns to ignore, one for each route, then those of assets. */
  paths: Program;
  ignores: number;
  routes: EdgeRoute[];
  allow: Ranges;
  /** Well-known CDNs: always proxies. */
  cdns: Ranges;
  /** Private and loopback addresses: proxies when they send X-Forwarded-For. */
  privates: Ranges;
  limits: EdgeLimit[];
  /** Absent when the policy has no `bots` section. */
  bots?: EdgeBots;
  challenge: { difficulty: number; passFor: number };
  /** The operator's own HTML; empty for the built-in page. */
  pages: { block: string; challenge: string };
}

export interface EdgeRoute {
  name: string;
  /** Empty lists match everything. A host may begin with `*.`. */
  methods: string[];
  hosts: string[];
  needsBody: boolean;
}

/** The keys of a `where` that are known before the response. */
export interface InlineWhere {
  /** Whether each route matches; the first entry stands for unrouted requests. */
  routes: boolean[];
  methods: string[];
  pages: boolean;
  assets: boolean;
}

export interface Rate {
  requests: number;
  /** Milliseconds. */
  per: number;
}

export interface EdgeLimit extends Rate {
  name: string;
  by: string[];
  where: InlineWhere;
  observe: boolean;
}

export interface EdgeBots {
  /** Pattern number N declares `list[N]`, and the lowest that matches counts. */
  userAgents: Program;
  list: EdgeBot[];
}

export interface EdgeBot {
  name: string;
  kind: string;
  /** `none`: the policy says nothing of it. `allow` exempts only a claim that is proven. */
  rule: "none" | "allow" | "limit" | "block";
  /** For `limit`: one budget for all of the bot's addresses. */
  rate?: Rate;
  /** Addresses that prove the claim with no look-up. */
  ranges?: Ranges;
}
