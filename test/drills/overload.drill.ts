import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { cpuSecondsOf, peakMegabytesOf } from "../../bench/service";
import { POLICY, searches } from "../support/site";
import { setStage } from "./stage";

const BATCH = 200;
const BURST = 20;
const OVERLOAD = 20_000;

/** Flows that never decide, and make each request so costly that one process can send ten times too many. */
const BALLAST = Array.from({ length: 90 }, (_, flow) => {
  const rules = Array.from(
    { length: 16 },
    (_, rule) => `{ name: urls${rule}, measure: distinct, of: url, above: 99, score: 1 }`,
  );
  return `  - { name: ballast${flow}, by: ip, window: 1m, threshold: 1, action: tag, for: 1m, rules: [${rules.join()}] }\n`;
});

test("under ten times the load that it can take, a backend sheds, shows it, and recovers", async ({
  annotate,
}) => {
  const stage = await setStage({ policy: POLICY + BALLAST.join(""), settings: ["--most-lag", "5s"] });
  const { site, backends, load } = stage;
  const [{ pid }] = backends;
  const status = async () => (await site.backends())[0];
  const requests = searches("198.19.0.1", 1, BATCH).map((each) => ({ ...each, url: "/page" }));
  let sequence = 0;
  function flood(batches: number) {
    for (const request of requests) request.time = Date.now();
    const seal = () => site.seal(requests, { sender: "flood", sequence: ++sequence });
    return site.append(...Array.from({ length: batches }, seal));
  }

  // A burst that is too short to be shed shows what the backend can take.
  const before = cpuSecondsOf(pid);
  await flood(BURST);
  await site.counted(BURST * BATCH);
  const capacity = Math.round((BURST * BATCH) / (cpuSecondsOf(pid) - before));
  const usual = peakMegabytesOf(pid);

  let lag = 0;
  const start = Date.now();
  const timesCapacity = () => (1000 * (sequence - BURST) * BATCH) / (capacity * (Date.now() - start + 1));
  while (Date.now() < start + OVERLOAD) {
    await (timesCapacity() < 10.5 ? flood(BURST) : sleep(10));
    lag = Math.max(lag, (await status()).lag);
  }
  const [times, peak] = [timesCapacity(), peakMegabytesOf(pid)];
  await annotate(
    `${times.toFixed(1)} times ${capacity} a second; lag ${lag} ms; ${Math.round(usual)} MB, then ${Math.round(peak)} MB`,
  );
  expect(times).toBeGreaterThan(10);
  expect(lag).toBeGreaterThan(5000);
  expect(peak).toBeLessThan(usual + 200);
  expect((await site.run("doctor")).stdout).toMatch(/it has shed \d+ batches/);

  await expect.poll(async () => (await status()).lag).toBeLessThan(1000);
  await stage.catches("203.0.113.1");
  expect(load.outcome.failed).toBe(0);
});
