// From the response that takes a scraper over its threshold to its first 403, through a real nginx under load.
import { setTimeout as sleep } from "node:timers/promises";
import { startLoad } from "../test/support/load";
import type { Gateway } from "../test/support/site";
import { AIRLINE, withSite } from "./service";
import type { Row } from "./table";
import { whole } from "./table";

const LOAD = 3000;
const WARM_UP = 20;
const SCRAPERS = 200;
/** The policy blocks at this search. */
const SEARCHES = 31;
const GIVE_UP_AFTER = 10_000;

/** Milliseconds to the ban, and those that one request takes. */
export async function scrape(
  gateway: Gateway,
  scraper: number,
): Promise<{ toBan: number; toAnswer: number }> {
  const address = `203.${scraper}.113.7`;
  const search = (number: number) => gateway.get(address, `/fares?from=A${number}&to=B`);
  for (let number = 1; number < SEARCHES; number++) await search(number);
  // The last search falls anywhere in the gateway's cycle of batches.
  await sleep((scraper * 7) % 20);
  const asked = performance.now();
  await search(SEARCHES);
  const answered = performance.now();
  while ((await gateway.get(address, "/a.css")).status !== 403) {
    if (performance.now() > answered + GIVE_UP_AFTER) throw new Error(`${address} was not banned`);
    await sleep(1);
  }
  return { toBan: performance.now() - answered, toAnswer: answered - asked };
}

export function spread(times: number[]): string {
  const sorted = times.toSorted((left, right) => left - right);
  const at = (share: number) => whole(sorted[Math.ceil(share * sorted.length) - 1]);
  return `median ${at(0.5)} ms, p99 ${at(0.99)} ms`;
}

export function timeToBan(broker?: string): Promise<Row> {
  return withSite({ policy: AIRLINE, settings: ["--kafka", broker ?? "none"] }, async (site) => {
    await site.serve();
    const gateway = await site.addGateway({ workers: 2 });
    const path = (index: number) =>
      index % 4 === 0 ? `/fares?from=A${index % 9}&to=B` : `/offers/${index % 999}`;
    const load = startLoad([gateway.url], { rate: LOAD, path, keepAlive: true });
    const started = performance.now();
    const times = [];
    try {
      for (let scraper = 0; scraper < WARM_UP + SCRAPERS; scraper++)
        times.push(await scrape(gateway, scraper));
    } finally {
      await load.stop();
    }
    const rate = (1000 * load.outcome.sent) / (performance.now() - started);
    return {
      measure: `Offending response to 403 on ${broker ? "Kafka" : "Redis"}, at ${whole(rate)} requests a second`,
      result: spread(times.slice(WARM_UP).map(({ toBan }) => toBan)),
      baseline: `one request: ${spread(times.slice(WARM_UP).map(({ toAnswer }) => toAnswer))}`,
      target: broker ? "median 250 ms" : "p99 100 ms",
    };
  });
}

export async function run(): Promise<Row[]> {
  return [await timeToBan()];
}
