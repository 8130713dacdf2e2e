import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderForTest } from "../edge/rig";
import { crawlbrake } from "../support/command";

test("a slip in settings.json is named, and changes no file", async () => {
  const dir = folderForTest();
  expect((await crawlbrake(["init", "--dir", dir, "--export", "search", "--offline"])).status).toBe(0);
  const [file, conf] = [join(dir, "settings.json"), join(dir, "nginx/crawlbrake.conf")];
  const [settings, written] = [JSON.parse(readFileSync(file, "utf8")), readFileSync(conf, "utf8")];
  for (const [slip, message] of [
    [{ decisionMegabytes: "64m" }, '"decisionMegabytes" must be a whole number'],
    [{ offline: "false" }, '"offline" must be true or false'],
    [{ redis: null }, '"redis" must be text'],
    [{ export: "search" }, '"export" must be a list'],
    [{ keepDecision: "20d" }, 'Did you mean "keepDecisions"?'],
  ]) {
    writeFileSync(file, JSON.stringify({ ...settings, ...slip }));
    for (const command of [["init"], ["ban", "list"]])
      expect(await crawlbrake([...command, "--dir", dir])).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(message),
      });
  }
  expect(readFileSync(conf, "utf8")).toBe(written);
});
