import { expect, onTestFinished, test } from "vitest";
import { batchStream, DEFAULT_PREFIX, feedKeys } from "../../edge/core/redis-keys";
import { startRedis } from "../support/servers";
import { startCluster } from "../support/servers/redis-cluster";
import type { Stage } from "./stage";
import { BANNED, setStage } from "./stage";

/** While Redis is away the bans hold. Afterwards a new gateway has them all, and scoring goes on. */
async function survives(stage: Stage, requestsMeanwhile: number, mend: () => unknown) {
  const { site, gateways, keepLoad, catches } = stage;
  await keepLoad(requestsMeanwhile);
  for (const gateway of gateways) expect((await gateway.get(BANNED)).status).toBe(403);
  await mend();
  const fresh = await site.addGateway();
  gateways.push(fresh);
  await fresh.sees(BANNED, 403);
  await expect.poll(async () => (await site.run("doctor")).stdout).not.toContain("failed");
  await catches("203.0.113.1", 6);
}

async function halfway(options?: Parameters<typeof setStage>[0]) {
  const stage = await setStage(options);
  await stage.search("203.0.113.1", 1, 5);
  await stage.site.counted((await stage.counts()).logged);
  return stage;
}

test("Redis is killed, and comes back empty (quick)", async () => {
  const stage = await halfway();
  const { site } = stage;
  process.kill(site.redis.pid, "SIGKILL");
  await site.redis.stop();
  expect((await site.run("ban", "add", "192.0.2.2")).stderr).toContain("The change is stored");
  await survives(
    stage,
    600,
    async () => (site.redis = await startRedis({ port: site.redis.port, password: site.redis.password })),
  );
  await stage.everyGatewaySees("192.0.2.2", 403);
  expect(stage.load.outcome.failed).toBe(0);
});

test("Redis is frozen, and a ban lifted meanwhile is lifted everywhere", async () => {
  const stage = await halfway();
  const { site } = stage;
  await site.must("ban", "add", "192.0.2.2");
  await stage.everyGatewaySees("192.0.2.2", 403);
  process.kill(site.redis.pid, "SIGSTOP");
  await site.must("ban", "remove", "192.0.2.2");
  await survives(stage, 2400, () => process.kill(site.redis.pid, "SIGCONT"));
  await stage.everyGatewaySees("192.0.2.2", 200);
  expect(stage.load.outcome.failed).toBe(0);
  await stage.countedOnce();
});

test("Redis is emptied (quick)", async () => {
  const stage = await halfway();
  await stage.site.redis.client.flushall();
  await survives(stage, 100, () => {});
  expect(stage.load.outcome.failed).toBe(0);
});

test("a Redis Cluster moves the slots of the batches and of the feed, and then loses their masters", async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  const stage = await halfway({ redis: cluster.url });
  const keys = [batchStream(DEFAULT_PREFIX, 0), feedKeys(DEFAULT_PREFIX).stream];
  for (const [index, key] of keys.entries()) {
    await cluster.moveSlot(key, () => stage.catches(`203.0.113.${20 + index}`));
    await stage.catches(`203.0.113.${10 + index}`);
  }
  await cluster.failOver(keys[1]);
  await survives(stage, 300, () => cluster.failOver(keys[0]));
  expect(stage.load.outcome.failed).toBe(0);
});
