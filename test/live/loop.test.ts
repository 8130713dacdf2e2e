import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkVerdict, sendEvents } from "../../backend/control/visitors";
import { send } from "../support/servers";
import type { Gateway } from "../support/site";
import { POLICY, searches, Site } from "../support/site";

const WITH_MORE = `${POLICY}  - name: phone-reuse
    by: phone
    window: 1h
    threshold: 1
    action: challenge
    for: 1h
    rules: [{ name: unpaid, measure: surplus, where: { tag: search }, minus: { tag: payment }, above: 2, score: 1 }]
events: [{ name: paid, tags: [payment] }]
limits: [{ name: burst, by: session, requests: 2, per: 1w }]
`;

const site = new Site();
let gateway: Gateway;

beforeAll(async () => {
  await site.init({ policy: WITH_MORE, settings: ["--export", "search"] });
  await site.serve();
  gateway = await site.addGateway();
});
afterAll(() => site.stop());

/** The log is in order, so all that was written before this has been scored once it returns. */
let sentinels = 0;
async function settle() {
  const address = `198.51.100.${++sentinels}`;
  await gateway.search(address, 1, 11);
  await site.caughtAt(address);
}

describe("decisions", () => {
  test("a scraper is blocked, explained by the reference on its reply, and let back in by a lift", async () => {
    await gateway.search("203.0.113.1", 1, 11);
    await gateway.sees("203.0.113.1", 403);
    const { reference } = JSON.parse((await gateway.get("203.0.113.1")).body);
    expect(await site.must("explain", reference)).toMatch(
      /searches +count +11 +above 10 +\+1[^]*\/search\?n=11/,
    );
    expect((await gateway.get("203.0.113.2")).status).toBe(200);

    await site.must("ban", "remove", "203.0.113.1");
    await gateway.sees("203.0.113.1", 200);
    await settle();
    await gateway.search("203.0.113.1", 21, 31);
    expect(await site.caughtAt("203.0.113.1", 2)).toBe("/search?n=31");
    const [again] = await site.decisions("203.0.113.1");
    expect(again.until - again.at, "a lifted ban is no repeat").toBe(600_000);
  });

  test("knocking does not extend a ban", async () => {
    await gateway.search("203.0.113.3", 1, 11);
    await gateway.sees("203.0.113.3", 403);
    await gateway.search("203.0.113.3", 12, 60);
    await settle();
    expect(await site.decisions("203.0.113.3")).toHaveLength(1);
  });

  test("a ban by hand is in force at once, ends by itself, and spares an allowed address", async () => {
    await site.must("ban", "add", "192.0.2.7", "--action", "allow");
    await site.must("ban", "add", "192.0.2.0/24", "--for", "3s");
    await gateway.sees("192.0.2.8", 403);
    expect((await gateway.get("192.0.2.7")).status).toBe(200);
    await gateway.sees("192.0.2.8", 200);
  });

  test("a limit's reference is explained", async () => {
    const knock = () => send(gateway.url, "/", { from: "203.0.113.4", headers: { cookie: "sid=abc" } });
    const [, , refused] = [await knock(), await knock(), await knock()];
    expect(await site.must("explain", JSON.parse(refused.body).reference)).toMatch(
      /limit burst, which allows 2 requests per 7d/,
    );
  });

  test("a decision on a field follows its users, and is lifted from them with it", async () => {
    for (const host of [10, 11, 12, 13]) await gateway.get(`203.0.113.${host}`, "/search?phone=13800138000");
    await gateway.sees("203.0.113.13", 403);
    await site.caughtAt("203.0.113.13");
    const visitor = { address: "203.0.113.99", fields: { phone: "138 0013 8000" } };
    expect((await checkVerdict(site.control, visitor)).verdict).toBe("challenge");

    await site.must("ban", "remove", "phone:13800138000");
    await gateway.sees("203.0.113.13", 200);
    expect((await checkVerdict(site.control, visitor)).verdict).toBe("pass");
  });

  test("a business event is scored", async () => {
    const search = (phone: string) => gateway.get("203.0.113.20", `/search?phone=${phone}`);
    await sendEvents(site.control, [{ name: "paid", fields: { phone: "13900139000" } }]);
    for (let count = 0; count < 3; count++) await search("13900139000").then(() => search("13700137000"));
    await settle();
    expect(await site.decisions("phone:13900139000")).toHaveLength(0);
    expect(await site.decisions("phone:13700137000")).toHaveLength(1);
  });
});

describe("batches", () => {
  test("forged and damaged ones are counted and skipped", async () => {
    const whole = site.seal(searches("203.0.113.30", 1, 20));
    const flipped = Buffer.from(whole);
    flipped[60] ^= 1;
    await site.append(flipped, whole.subarray(0, -5), Buffer.from("nonsense"), Buffer.of());
    await settle();
    expect(await site.decisions("203.0.113.30")).toEqual([]);
    await expect.poll(async () => (await site.backends())[0].counters.badBatches).toBe(4);
  });

  test("one that is written again does not count again", async () => {
    const batch = site.seal(searches("203.0.113.31", 1, 6));
    await site.append(batch, batch, batch, site.seal(searches("203.0.113.31", 7, 12, Date.now() + 10)));
    expect(await site.caughtAt("203.0.113.31")).toBe("/search?n=11");
  });

  test("late requests count at their own time", async () => {
    const sentAt = Date.now() - 120_000;
    await site.append(site.seal(searches("203.0.113.32", 1, 11, sentAt), { sentAt, gateway: "late" }));
    await gateway.sees("203.0.113.32", 403);
    await site.caughtAt("203.0.113.32");
    expect((await site.decisions("203.0.113.32"))[0].at).toBe(sentAt);
  });

  test("a clock that is hours ahead empties no window, and is reported", async () => {
    const sentAt = Date.now() + 7_200_000;
    await site.append(
      site.seal(searches("203.0.113.33", 1, 9)),
      site.seal(searches("203.0.113.33", 10, 11, sentAt), { sentAt, gateway: "hasty", policyVersion: 1 }),
    );
    expect(await site.caughtAt("203.0.113.33")).toBe("/search?n=11");
    expect((await site.decisions("203.0.113.33"))[0].at).toBeLessThanOrEqual(Date.now());
    expect((await site.run("doctor")).stdout).toMatch(/gateway hasty: its clock is 7\d{3} s ahead/);
  });
});

test("exported requests are masked, and say whether the address was ever banned", async () => {
  await site.must("ban", "add", "203.0.113.40");
  await site.must("ban", "remove", "203.0.113.40");
  await gateway.sees("203.0.113.40", 200);
  const exported = async (address: string) => {
    await send(gateway.url, "/search?phone=13600136000", {
      from: address,
      headers: { cookie: "sid=s3cr3t-c00kie" },
    });
    const entries = await site.redis.client.xrevrange("crawlbrake:export:search", "+", "-");
    return entries.map(([, [, json]]) => JSON.parse(json)).find((each) => each.address === address);
  };
  await expect
    .poll(() => exported("203.0.113.40"))
    .toMatchObject({ format: 1, route: "search", everBanned: true });
  await expect
    .poll(() => exported("203.0.113.41"))
    .toMatchObject({ everBanned: false, fields: { phone: [expect.stringMatching(/^~/)] } });

  const files = readdirSync(site.dir).filter((name) => name.includes(".db"));
  const atRest = [
    ...files.map((name) => readFileSync(join(site.dir, name), "latin1")),
    JSON.stringify(await site.redis.client.xrange("crawlbrake:export:search", "-", "+")),
    JSON.stringify(await site.redis.client.xrange("crawlbrake:batches:0", "-", "+")),
  ];
  expect(/13600136000|13800138000|s3cr3t/.exec(atRest.join())?.[0]).toBeUndefined();
});

test("a change of policy keeps the windows, and a bad one changes nothing", async () => {
  await gateway.search("203.0.113.50", 1, 4);
  const bad = await site.run("policy", "apply", site.file(WITH_MORE.replace("above: 10", "abov: 10")));
  expect(bad).toMatchObject({ status: 2, stderr: expect.stringMatching(/:15:\d+: .*abov/) });
  await site.must("policy", "apply", site.file(WITH_MORE.replace("above: 10", "above: 5")));
  await expect.poll(async () => (await site.backends())[0].policyVersion).toBe(2);
  await expect
    .poll(async () => (await site.gateways()).map(({ policyVersion }) => policyVersion))
    .toContain(2);
  await gateway.search("203.0.113.50", 5, 6);
  expect(await site.caughtAt("203.0.113.50")).toBe("/search?n=6");
});
