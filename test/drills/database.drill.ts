import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { startMariadb } from "../support/servers/mariadb";
import type { Stage } from "./stage";
import { setStage } from "./stage";

async function blocksMeanwhile(stage: Stage, mend: () => unknown) {
  const { site, backends, search, keepLoad, everyGatewaySees, countedOnce } = stage;
  await search("203.0.113.1", 1, 11);
  await everyGatewaySees("203.0.113.1", 403);
  await expect.poll(() => backends[0].output.stderr).toContain('"job":"store decisions"');
  await keepLoad(600);
  await mend();
  expect(await site.caughtAt("203.0.113.1")).toBe("/search?n=11");
  await countedOnce();
}

test("while MariaDB is down, scoring and blocking go on, and the writes catch up (quick)", async () => {
  const mariadb = await startMariadb();
  onTestFinished(() => mariadb.stop());
  const stage = await setStage({ settings: ["--database", await mariadb.newDatabase()] });
  await mariadb.kill();
  await blocksMeanwhile(stage, () => mariadb.restart());
  await expect.poll(() => stage.site.backends()).toMatchObject([{ problems: [], pendingWrites: 0 }]);
});

test("so too while SQLite's disk takes no more (quick)", async () => {
  const stage = await setStage();
  // Filling a real disk would need root. With this limit, every write to a file fails.
  const limitFiles = (size: string) =>
    execFileSync("prlimit", [`--pid=${stage.backends[0].pid}`, `--fsize=${size}:`]);
  limitFiles("0");
  await blocksMeanwhile(stage, () => limitFiles("unlimited"));
  await expect.poll(() => stage.site.backends()).toMatchObject([{ problems: [], pendingWrites: 0 }]);
});
