import { createBotFinder } from "../../edge/core/classify";
import type { EdgeBot, EdgePolicy } from "../../edge/core/edge-policy";
import type { CLIENTS } from "../policy/where";
import { detach } from "../text";

/** What a user agent claims. Requests that send the same one share this object, and what is cached on it. */
export interface Agent {
  userAgent: string;
  client: (typeof CLIENTS)[number];
  bot: EdgeBot | undefined;
  /** It claims a browser that sends Sec-Fetch-* headers over TLS. */
  sendsFetchMetadata: boolean;
  /** Its hash for `distinct`, and the key of its fingerprint with the `traits` last seen. 0 until needed. */
  key: number;
  traits: number;
  fingerprintKey: number;
}

const MOST_AGENTS = 10_000;
const BROWSER = /^(?:Mozilla\/[45]\.0 ?\(|Opera\/)/;
const UNLISTED_BOT =
  /(?<!cu)bot\b|crawl|spider|https?:\/\/|^(?:$|node$|undici|java\/|ruby|php|guzzle|python)/i;
const FETCH_METADATA = /(?:Chrome|Firefox)\/(?:9\d|\d{3})\./;

export function createAgentReader(policy: EdgePolicy): (userAgent: string) => Agent {
  const findBot = createBotFinder(policy);
  const known = new Map<string, Agent>();

  return (sent) => {
    let agent = known.get(sent);
    if (agent !== undefined) return agent;
    const userAgent = detach(sent);
    const bot = findBot(userAgent);
    const client =
      bot !== undefined || UNLISTED_BOT.test(userAgent) ? "bot" : BROWSER.test(userAgent) ? "browser" : "app";
    agent = {
      userAgent,
      client,
      bot,
      sendsFetchMetadata: FETCH_METADATA.test(userAgent),
      key: 0,
      traits: 0,
      fingerprintKey: 0,
    };
    if (known.size >= MOST_AGENTS) known.clear();
    if (userAgent.length <= 1024) known.set(userAgent, agent);
    return agent;
  };
}
