/** Puts the incoming request to the gate, with as few strings and look-ups as its verdict needs. */
import { parseAddress } from "../core/address";
import type { Classified, Origin, Place } from "../core/classify";
import { classifiedAs, createBotFinder, originOf } from "../core/classify";
import type { EdgeBot, EdgePolicy } from "../core/edge-policy";
import type { Ruling } from "../core/gate";
import { createGate } from "../core/gate";
import type { Request } from "../core/request";
import type { PartReader, ShapePart } from "../core/shape";
import { createPartReader } from "../core/shape";
import { Cache } from "../platform/cache";
import { textOf } from "../platform/slice";
import { endTrace } from "../platform/steps";
import { recall, remember } from "../sync/address-table";
import type { WorkerState } from "../sync/worker-state";
import { header, headerValue, REFERER, USER_AGENT } from "./headers";
import { address, binaryAddress, session, user } from "./incoming";

export interface Judge {
  /** Looks up the client's address. It comes before `rule`. */
  identify(this: void): void;
  /** `request` needs no address, user agent, Referer or cookies: those are read if a subject needs them. */
  rule(this: void, request: Request, place: Place): Ruling;
}

interface Agent {
  bot: EdgeBot | undefined;
  /** The traits that it was last seen with, and its fingerprint with those. */
  traits: number;
  fingerprint: string | undefined;
}

// The bits that the address table keeps.
const ALLOWED = 1;
const CDN = 2;
const PRIVATE = 4;
const NAMED_IN_DECISIONS = 8;
const KNOWN = 16;

function isV4(): boolean {
  return binaryAddress.length === 4;
}

export function createJudge(policy: EdgePolicy, state: WorkerState): Judge {
  const findBot = createBotFinder(policy);
  const workOut = createPartReader(state.hash);
  const agents = new Cache<Agent>(2 ** 21, (userAgent) => ({
    bot: findBot(userAgent),
    traits: -1,
    fingerprint: "",
  }));
  /** IPv6 clients, with the parts of subjects that have been worked out for each. */
  const otherOrigins = new Cache(2 ** 21, (text) => originOf(policy, parseAddress(text)));
  const v4Origins: Origin[] = [];
  for (let bits = 0; bits < NAMED_IN_DECISIONS; bits++)
    v4Origins.push({
      address: 0,
      allowed: (bits & ALLOWED) !== 0,
      cdn: (bits & CDN) !== 0,
      private: (bits & PRIVATE) !== 0,
    });
  let origin = v4Origins[0];

  function learn(number: number): number {
    endTrace();
    const found = originOf(policy, number);
    const kind = (found.allowed ? ALLOWED : 0) + (found.cdn ? CDN : 0) + (found.private ? PRIVATE : 0);
    const bits = KNOWN + kind + (state.namesAddress(number) ? NAMED_IN_DECISIONS : 0);
    remember(number, bits);
    return bits;
  }

  function fingerprint(part: ShapePart, request: Request, classified: Classified): string | undefined {
    request.userAgent = headerValue(USER_AGENT);
    const agent = agents.get(request.userAgent);
    if (agent.traits !== request.traits) {
      agent.fingerprint = workOut(part, request, classified);
      agent.traits = request.traits;
    }
    return agent.fingerprint;
  }

  const readPart: PartReader = (part, request, classified) => {
    const kind = part.kind;
    if (kind === "fingerprint") return fingerprint(part, request, classified);
    if (kind === "ip" && isV4()) return `ip:${textOf(address)}`;
    if ((kind === "ip" || kind === "network") && !isV4()) {
      const parts = origin as Origin & Record<string, string | undefined>;
      if (parts[part.name] === undefined) endTrace();
      parts[part.name] ??= workOut(part, request, classified);
      return parts[part.name];
    }
    if (kind === "session") request.session = textOf(session);
    else if (kind === "user") request.user = textOf(user);
    else if (kind === "referer") request.referer = header(REFERER).length === 0 ? "" : "sent";
    return workOut(part, request, classified);
  };
  const gate = createGate(policy, state, readPart);

  return {
    identify() {
      if (!isV4()) {
        origin = otherOrigins.get(textOf(address));
        return state.useShapes(true);
      }
      const bytes = binaryAddress.data;
      const number = bytes[0] * 2 ** 24 + ((bytes[1] << 16) | (bytes[2] << 8) | bytes[3]);
      let bits = recall(number);
      if (bits === 0) bits = learn(number);
      origin = v4Origins[bits & (NAMED_IN_DECISIONS - 1)];
      origin.address = number;
      state.useShapes((bits & NAMED_IN_DECISIONS) !== 0);
    },
    rule(request, place) {
      const bot = policy.bots === undefined ? undefined : agents.get(headerValue(USER_AGENT)).bot;
      return gate(request, classifiedAs(request, "", place, origin), bot);
    },
  };
}
