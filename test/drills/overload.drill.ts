import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { peakMegabytesOf } from "../../bench/service";
import { POLICY, searches } from "../support/site";
import { setStage } from "./stage";

const BATCH = 200;
const OVERLOAD = 20_000;

/** Flows that never decide, and make each request so costly that one process can send ten times too many. */
const BALLAST = Array.from({ length: 90 }, (_, flow) => {
  const rules = ["url", "path", "userAgent", "referer"].map(
    (of) => `{ name: ${of}, measure: distinct, of: ${of}, above: 9000, score: 1 }`,
  );
  return `  - { name: ballast${flow}, by: ip, window: 1m, threshold: 1, action: tag, for: 1m, rules: [${rules.join()}] }\n`;
});

test("under ten times the load that it can take, a backend sheds, shows it, and recovers", async ({
  annotate,
}) => {
  const stage = await setStage({ policy: POLICY + BALLAST.join(""), settings: ["--most-lag", "3s"] });
  const { site, backends, load } = stage;
  const status = async () => (await site.backends())[0];
  let sequence = 0;
  function flood() {
    const requests = searches(`198.19.${sequence % 250}.1`, 1, BATCH).map((each) => ({
      ...each,
      url: "/page",
    }));
    return site.append(site.seal(requests, { sender: "flood", sequence: ++sequence }));
  }

  let capacity = 0;
  for (let round = 0; round < 100; round++) await flood();
  await expect
    .poll(
      async () =>
        (capacity = Math.max(capacity, (await status()).rate)) > 0 &&
        (await status()).counters.requests > 100 * BATCH,
    )
    .toBe(true);
  const usual = peakMegabytesOf(backends[0].pid);

  let lag = 0;
  const [start, first] = [Date.now(), sequence];
  while (Date.now() < start + OVERLOAD) {
    while (
      (sequence - first) * BATCH < (10 * capacity * (Date.now() - start)) / 1000 &&
      Date.now() < start + OVERLOAD
    )
      await flood();
    lag = Math.max(lag, (await status()).lag);
    await sleep(50);
  }
  const times = ((sequence - first) * BATCH * 1000) / OVERLOAD / capacity;
  const peak = peakMegabytesOf(backends[0].pid);
  await annotate(
    `${times.toFixed(1)} times ${capacity} a second; lag ${lag} ms; ${Math.round(usual)} MB, then ${Math.round(peak)} MB`,
  );
  expect(times).toBeGreaterThan(9);
  expect(lag).toBeGreaterThan(3000);
  expect(peak).toBeLessThan(usual + 200);
  expect((await site.run("doctor")).stdout).toMatch(/it has shed \d+ batches/);

  await expect.poll(async () => (await status()).lag).toBeLessThan(1000);
  await stage.catches("203.0.113.1");
  expect(load.outcome.failed).toBe(0);
});
