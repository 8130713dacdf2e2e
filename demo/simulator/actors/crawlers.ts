import { PATHS } from "../../airline";
import type { Actor } from "../visitor";

const CRAWLERS = [
  ["192.0.2.101", "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2)"],
  ["192.0.2.102", "Mozilla/5.0 (compatible; AhrefsBot/7.0)"],
  ["192.0.2.103", "Mozilla/5.0 (compatible; UptimeRobot/2.0)"],
];

/** They say who they are, and ask for little. Nothing need stop them. */
export const politeCrawlers: Actor = {
  name: "polite crawlers",
  isPerson: false,
  after: 1200,
  every: 4000,
  *visit(visitor, dice) {
    [visitor.address, visitor.userAgent] = dice.pick(CRAWLERS);
    yield visitor.open(PATHS.home);
  },
};
