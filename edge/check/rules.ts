import type { Classified } from "../core/classify";
import { createBotFinder, createClassifier } from "../core/classify";
import type { EdgeBot, EdgePolicy } from "../core/edge-policy";
import type { Gate, GateState } from "../core/gate";
import { createGate } from "../core/gate";
import type { Request } from "../core/request";
import { Cache } from "../platform/cache";
import type { Pages } from "./pages";
import { createPages } from "./pages";

/** One version of the policy, made ready for a worker's requests. */
export interface Rules {
  version: number;
  policy: EdgePolicy;
  classify: (this: void, request: Request) => Classified;
  gate: Gate;
  /** By user agent; `false` for one that declares no bot. */
  bots: Cache<EdgeBot | false>;
  pages: Pages;
  /** A cookie's name and `=`. */
  sessionPrefix: string | undefined;
  userPrefix: string | undefined;
}

const NO_RANGES = { v4: [], v6: [] };

/** Until a policy arrives, every request is collected and only decisions refuse one. */
export const NO_POLICY: EdgePolicy = {
  observe: false,
  cookies: { session: "", user: "" },
  paths: { starts: [], ops: [], outs: [], args: [], sets: [], classes: [0] },
  ignores: 0,
  routes: [],
  allow: NO_RANGES,
  cdns: NO_RANGES,
  privates: NO_RANGES,
  limits: [],
  challenge: { difficulty: 18, passFor: 3_600_000 },
  pages: { block: "", challenge: "" },
};

function cookiePrefix(name: string): string | undefined {
  return name === "" ? undefined : `${name}=`;
}

export function createRules(version: number, policy: EdgePolicy, state: GateState): Rules {
  const findBot = createBotFinder(policy);
  return {
    version,
    policy,
    classify: createClassifier(policy),
    gate: createGate(policy, state),
    bots: new Cache(4 * 2 ** 20, (userAgent) => findBot(userAgent) ?? false),
    pages: createPages(policy.pages),
    sessionPrefix: cookiePrefix(policy.cookies.session),
    userPrefix: cookiePrefix(policy.cookies.user),
  };
}
