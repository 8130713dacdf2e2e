import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Player } from "../../demo/player";
import { simulate } from "../../demo/simulator/simulate";
import { startSite } from "../../demo/site/server";
import { crawlbrake, startCommand } from "../support/command";
import { airlineText } from "../support/engine";
import { send, startNginx, waitFor } from "../support/servers";
import { logFolder } from "./logs";

const { write, path } = logFolder();
const VARIABLES =
  "msec remote_addr request status http_referer http_user_agent http_cookie content_type request_body";
const BY_PHONE = `
  - name: hoarding-by-phone
    by: phone
    window: 1h
    rules:
      - { name: unpaid, measure: surplus, where: { tag: booking }, minus: { tag: payment }, above: 5 }
`;

function essence({ subject, flow, action, at, until, score }) {
  return JSON.stringify({ subject, flow, action, at, until, score });
}

test("live traffic and a replay of nginx's log of it give the same decisions", async () => {
  const dir = path("deployment");
  const backend = await startCommand(["serve", "--dir", dir, "--policy", write([airlineText + BY_PHONE])]);
  onTestFinished(() => backend.stop());
  const site = await startSite();
  onTestFinished(() => site.close());
  const format = VARIABLES.split(" ").map((name) => `"${name}":"$${name}"`);
  const nginx = await startNginx(
    (listen) => `
      include "${dir}/nginx/crawlbrake.conf";
      set_real_ip_from 127.0.0.1;
      real_ip_header X-Forwarded-For;
      log_format lines escape=json '{${format.join()}}';
      server { listen ${listen}; access_log access.log lines; location / { proxy_pass ${site.url}; } }`,
  );
  onTestFinished(() => nginx.stop());
  await crawlbrake(["ban", "add", "192.0.2.99", "--for", "1h", "--dir", dir]);
  await waitFor(async () => (await send(nginx.url, "/", { from: "192.0.2.99" })).status === 403);

  const player = new Player(nginx.url);
  onTestFinished(() => player.close());
  for (const request of simulate({ duration: 40_000 })) await player.send(request);

  const log = join(nginx.folder, "access.log");
  expect(readFileSync(log, "utf8")).toContain('"status":"403"');
  const { decisions } = JSON.parse((await crawlbrake(["replay", log, "--dir", dir, "--json"])).stdout);
  expect(new Set(decisions.map(({ flow }) => flow)).size).toBe(3);
  const live = async () => {
    const listed = JSON.parse((await crawlbrake(["ban", "list", "--dir", dir, "--json"])).stdout);
    return listed
      .filter(({ flow }) => flow !== "manual")
      .map(essence)
      .sort();
  };
  await expect.poll(live).toEqual(decisions.map(essence).sort());
  const explained = JSON.parse(
    (await crawlbrake(["explain", decisions[0].id, "--dir", dir, "--json"])).stdout,
  );
  expect(explained.decisions[0].hits).toEqual(decisions[0].hits);
});
