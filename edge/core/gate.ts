/** The inline verdict, for nginx and for replay: ignore, allow, block, challenge, limits, then tag. */
import type { Classified, Place } from "./classify";
import { isKnownGoodBot, whereCovers, whereMatches } from "./classify";
import type { EdgeBot, EdgePolicy, Rate } from "./edge-policy";
import type { InlineRule } from "./reference";
import { inlineReference } from "./reference";
import type { Action, Request, Verdict } from "./request";
import { WOULD_THROTTLE } from "./request";
import type { Shape } from "./shape";
import { createPartReader, parseShape, subjectOf } from "./shape";
import type { KeyedHash } from "./subject";
import { PART_JOINER } from "./subject";

/** An enforced decision that has not been lifted. */
export interface GateDecision {
  id: string;
  action: Action | "allow";
  at: number;
  until: number;
  byHand: boolean;
}

export interface GateState {
  /** The shapes of the subjects that have decisions. It is read anew for each request. */
  shapes: readonly Shape[];
  /** The list may hold decisions that have run out. */
  decisionsOn(this: void, subject: string): readonly GateDecision[] | undefined;
  /**
   * Adds one to a subject's counter for the period that ends at `until`, and gives its new value. A subject that
   * is only an IPv4 address is given as its number.
   */
  count(this: void, name: string, subject: string | number, until: number): number;
  hash: KeyedHash;
}

export interface Ruling {
  verdict: Verdict;
  /** What `explain` takes; empty for `pass`. */
  reference: string;
  /** When a decision or a limit's period ends. */
  until: number;
}

/** `bot` is the one that the user agent declares. An observed limit sets `WOULD_THROTTLE` on the request. */
export type Gate = (this: void, request: Request, classified: Classified, bot: EdgeBot | undefined) => Ruling;

const PASS: Ruling = { verdict: "pass", reference: "", until: 0 };
export const ROBOTS_PATH = "/robots.txt";
const ACME_FOLDER = "/.well-known/acme-challenge/";
const MINUTE = 60_000;
const STRENGTH = { tag: 1, challenge: 2, block: 3, allow: 4 };

function isRead(request: Request): boolean {
  return request.method === "GET" || request.method === "HEAD";
}

function isBase64Url(code: number): boolean {
  const isLetter = (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
  return isLetter || (code >= 48 && code <= 57) || code === 45 || code === 95;
}

/** Judged on the URL as sent, so that no other spelling can carry a request past the gate. */
function isAlwaysOpen(request: Request): boolean {
  const url = request.url;
  if (url === ROBOTS_PATH) return isRead(request);
  if (url.length <= ACME_FOLDER.length || url.charCodeAt(1) !== 46 || !url.startsWith(ACME_FOLDER))
    return false;
  for (let index = ACME_FOLDER.length; index < url.length; index++) {
    if (!isBase64Url(url.charCodeAt(index))) return false;
  }
  return isRead(request);
}

function outranks(decision: GateDecision, other: GateDecision): boolean {
  const lead = STRENGTH[decision.action] - STRENGTH[other.action];
  if (lead !== 0) return lead > 0;
  return decision.byHand === other.byHand ? decision.until > other.until : decision.byHand;
}

function rulingOf(decision: GateDecision, verdict: Verdict): Ruling {
  return { verdict, reference: decision.id, until: decision.until };
}

/** The gate passes every request for which neither of these two holds, and the state has no shapes. */
export function mayLimit(policy: EdgePolicy, { route, asset }: Place): boolean {
  return policy.limits.some(({ where }) => whereCovers(where, route, asset));
}

export function mayRefuse(bot: EdgeBot | undefined): boolean {
  return bot !== undefined && (bot.rule === "block" || bot.rule === "limit");
}

/** `readPart` is there to be replaced by one that remembers. */
export function createGate(
  policy: EdgePolicy,
  state: GateState,
  readPart = createPartReader(state.hash),
): Gate {
  const hash = state.hash;
  const limits = policy.limits;
  const limitShapes = limits.map((limit) => parseShape(limit.by.join(PART_JOINER)));

  /** An asset cannot show a challenge, and refusing it would only break the page that it belongs to. */
  function isChallengeable(shape: Shape, request: Request, classified: Classified): boolean {
    return (request.pass === "" || shape.hasPass) && !(classified.asset && isRead(request));
  }

  /** The strongest decision that applies. An `allow` that is not by hand proves an allowed bot's claim. */
  function strongestDecision(request: Request, classified: Classified, byRules: boolean, claimsBot: boolean) {
    const shapes = state.shapes;
    let strongest: GateDecision | undefined;
    for (let index = 0; index < shapes.length; index++) {
      const shape = shapes[index];
      const subject = subjectOf(shape, request, classified, readPart);
      const decisions = subject === undefined ? undefined : state.decisionsOn(subject);
      if (decisions === undefined) continue;
      const rulesApply = byRules && !(classified.proxy && shape.hasAddress);
      for (const decision of decisions) {
        const action = decision.action;
        const applies =
          decision.at <= request.time &&
          request.time < decision.until &&
          (decision.byHand || (rulesApply && (action !== "allow" || claimsBot))) &&
          (action !== "challenge" || isChallengeable(shape, request, classified));
        if (applies && (strongest === undefined || outranks(decision, strongest))) strongest = decision;
      }
    }
    return strongest;
  }

  /** Counts the request, and gives the refusal if it is over the rate and the rate is enforced. */
  function spend(
    request: Request,
    rule: InlineRule,
    name: string,
    subject: string | number,
    rate: Rate,
    observe: boolean,
  ): Ruling | undefined {
    const period = Math.floor(request.time / rate.per);
    const until = (period + 1) * rate.per;
    if (state.count(name, subject, until) <= rate.requests) return undefined;
    if (observe || policy.observe) {
      request.flags |= WOULD_THROTTLE;
      return undefined;
    }
    const reference = inlineReference(rule, name, until - rate.per, hash);
    return { verdict: "throttle", reference, until };
  }

  /** Every limit counts the request. Of those that refuse it, the last to end says when to come back. */
  function throttle(request: Request, classified: Classified, bot: EdgeBot | undefined): Ruling | undefined {
    let ruling: Ruling | undefined;
    if (bot?.rule === "limit" && bot.rate !== undefined)
      ruling = spend(request, "bot", bot.name, "bot", bot.rate, false);
    for (let index = 0; index < limits.length; index++) {
      const limit = limits[index];
      const shape = limitShapes[index];
      if (!whereMatches(limit.where, classified.route, classified.asset, request.method)) continue;
      if (classified.proxy && shape.hasAddress) continue;
      const address = classified.address;
      const isV4 = shape.name === "ip" && typeof address === "number";
      const subject = isV4 ? address : subjectOf(shape, request, classified, readPart);
      if (subject === undefined) continue;
      const refusal = spend(request, "limit", limit.name, subject, limit, limit.observe);
      if (refusal !== undefined && (ruling === undefined || refusal.until > ruling.until)) ruling = refusal;
    }
    return ruling;
  }

  return (request, classified, bot) => {
    if (classified.ignored || classified.allowed || isAlwaysOpen(request)) return PASS;
    let isGoodBot = isKnownGoodBot(bot, classified.address);
    let decision = strongestDecision(
      request,
      classified,
      !policy.observe && !isGoodBot,
      bot?.rule === "allow",
    );
    if (decision?.action === "allow" && !decision.byHand) {
      isGoodBot = true;
      decision = strongestDecision(request, classified, false, false);
    }
    if (decision?.action === "allow") return PASS;
    if (decision?.action === "block") return rulingOf(decision, "block");
    if (bot?.rule === "block" && !policy.observe) {
      const minute = request.time - (request.time % MINUTE);
      return { verdict: "block", reference: inlineReference("bot", bot.name, minute, hash), until: 0 };
    }
    if (decision?.action === "challenge") return rulingOf(decision, "challenge");
    const throttled = isGoodBot ? undefined : throttle(request, classified, bot);
    return throttled ?? (decision === undefined ? PASS : rulingOf(decision, "tag"));
  };
}
