import { expect, test } from "vitest";
import { BANNED, setStage } from "./stage";

test("20 reloads leave no request uncounted or counted twice, and no ban forgotten (quick)", async () => {
  const { gateways, keepLoad, countedOnce, counts } = await setStage();
  for (let reload = 0; reload < 20; reload++) {
    for (const gateway of gateways) gateway.reload();
    await keepLoad(60);
    for (const gateway of gateways) expect((await gateway.get(BANNED)).status).toBe(403);
  }
  await countedOnce();
  expect((await counts()).givenUp).toBe(0);
});

test("after a restart, or a worker's death, bans are back within a second (quick)", async () => {
  const { site, gateways, catches } = await setStage();
  for (const pid of gateways[0].workerPids()) process.kill(pid, "SIGKILL");
  await expect
    .poll(async () => (await gateways[0].get(BANNED)).status, { timeout: 1000, interval: 10 })
    .toBe(403);
  await catches("203.0.113.1");

  await gateways[1].stop();
  const restarted = await site.addGateway({ workers: 2 });
  for (const address of [BANNED, "203.0.113.1"])
    await expect
      .poll(async () => (await restarted.get(address)).status, { timeout: 1000, interval: 10 })
      .toBe(403);
});
