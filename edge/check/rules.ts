import type { EdgePolicy } from "../core/edge-policy";
import { forgetAllAddresses } from "../sync/address-table";
import type { WorkerState } from "../sync/worker-state";
import type { Judge } from "./judge";
import { createJudge } from "./judge";
import type { Pages } from "./pages";
import { createPages } from "./pages";
import type { Spots } from "./spots";
import { createSpots } from "./spots";

/** One version of the policy, made ready for a worker's requests. */
export interface Rules extends Spots, Judge {
  version: number;
  policy: EdgePolicy;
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

export function createRules(version: number, policy: EdgePolicy, state: WorkerState): Rules {
  forgetAllAddresses();
  return {
    version,
    policy,
    ...createSpots(policy),
    ...createJudge(policy, state),
    pages: createPages(policy.pages),
    sessionPrefix: cookiePrefix(policy.cookies.session),
    userPrefix: cookiePrefix(policy.cookies.user),
  };
}
