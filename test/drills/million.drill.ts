import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cpuSecondsOf } from "../../bench/service";
import type { Gateway } from "../support/site";
import { addressList, Site } from "../support/site";

const [OLDEST, NEWEST] = ["192.0.2.1", "192.0.2.2"];
const ROUNDS = 7;

const [site, plain] = [new Site(), new Site()];

beforeAll(async () => {
  for (const each of [site, plain]) {
    await each.init();
    await (await each.serve()).stop();
    await each.must("ban", "add", OLDEST, "--for", "1d");
  }
  await site.must("ban", "import", site.file(addressList(1_000_000)), "--for", "1d");
  await site.must("ban", "add", NEWEST, "--for", "1d");
});
afterAll(() => Promise.all([site.stop(), plain.stop()]));

/** Microseconds of a worker's CPU for each request of 20,000 clients who are not banned. */
async function cost(gateway: Gateway, script: string): Promise<number> {
  const [worker] = gateway.workerPids();
  const before = cpuSecondsOf(worker);
  const { stdout } = await promisify(execFile)("wrk", ["-t1", "-c32", "-d2s", "-s", script, gateway.url]);
  return (1e6 * (cpuSecondsOf(worker) - before)) / Number(/(\d+) requests in/.exec(stdout)![1]);
}

test("a new gateway has a million bans within 10 s, and they cost a request under 10% more", async ({
  annotate,
}) => {
  const started = Date.now();
  const full = await site.addGateway();
  await full.sees(NEWEST, 403);
  const took = Date.now() - started;
  for (const address of [OLDEST, "10.0.0.0", "10.15.66.63"])
    expect((await full.get(address)).status).toBe(403);

  const empty = await plain.addGateway();
  const script = site.file(`local turn = 0
    function request()
      turn = (turn + 1) % 20000
      return wrk.format(nil, "/page", { ["X-Forwarded-For"] = "198.18." .. math.floor(turn / 256) .. "." .. turn % 256 })
    end`);
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++)
    ratios.push((await cost(full, script)) / (await cost(empty, script)));
  const ratio = ratios.sort((left, right) => left - right)[ROUNDS >> 1];
  await annotate(`in sync after ${took} ms; a request costs ${ratio.toFixed(2)} times as much`);
  await Promise.all([full.stop(), empty.stop()]);
  expect(took).toBeLessThan(10_000);
  expect(ratio).toBeLessThan(1.1);
});

test("a dict that is too small for them is reported, and keeps the newest", async () => {
  await site.serve("--decision-megabytes", "16", "--gateway-name", "small");
  const small = await site.addGateway();
  await small.sees(NEWEST, 403);
  expect((await small.get("10.0.0.0")).status).toBe(200);
  await expect
    .poll(async () => (await site.run("doctor")).stdout)
    .toMatch(/gateway small: its room for decisions.*\n.*--decision-megabytes/);
});
