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
  /** Its key, 0 until `score` needs it; and those of its fingerprints, by `traits`. */
  key: number;
  fingerprintKeys: Map<number, number>;
}

const MOST_AGENTS = 10_000;
const RECENT_SLOTS = 1024;
const BROWSER = /^(?:Mozilla\/[45]\.0 ?\(|Opera\/)/;
const UNLISTED_BOT =
  /(?<!cu)bot\b|crawl|spider|https?:\/\/|^(?:$|node$|undici|java\/|ruby|php|guzzle|python)/i;
const FETCH_METADATA = /(?:Chrome|Firefox)\/(?:9\d|\d{3})\./;

/** A map would hash the whole string. A dozen characters from the end, where the versions are, tell most apart. */
function slotOf(userAgent: string): number {
  let hash = userAgent.length;
  for (let index = hash - 1, last = Math.max(0, hash - 24); index >= last; index -= 2)
    hash = (hash * 31 + userAgent.charCodeAt(index)) | 0;
  return Math.imul(hash, 0x9e3779b1) >>> 22;
}

export function createAgentReader(policy: EdgePolicy): (userAgent: string) => Agent {
  const findBot = createBotFinder(policy);
  const known = new Map<string, Agent>();

  const recent = Array<Agent | undefined>(RECENT_SLOTS).fill(undefined);

  function read(sent: string): Agent {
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
      fingerprintKeys: new Map(),
    };
    if (known.size >= MOST_AGENTS) known.clear();
    if (userAgent.length <= 1024) known.set(userAgent, agent);
    return agent;
  }

  return (sent) => {
    const slot = slotOf(sent);
    const agent = recent[slot];
    return agent?.userAgent === sent ? agent : (recent[slot] = read(sent));
  };
}
