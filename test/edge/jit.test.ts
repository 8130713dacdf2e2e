import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { bystanders, startEdge } from "../../bench/edge/contenders";
import { load } from "../../bench/edge/load";
import { CLIENTS, traffic } from "../../bench/edge/traffic";
import { freePort, send, startRedis } from "../support/servers";
import { keyring } from "./rig";

const REQUESTS = 5000;

/** Counts, from one call to the next, aborted traces and interpreted instructions. Compiled code runs no hook. */
const probe = (port: number) => `server { listen 127.0.0.1:${port}; location / { content_by_lua_block {
  local seen = package.loaded.seen
  if seen then return ngx.print(require("cjson").encode(seen)) end
  seen = { aborts = 0, instructions = 0 }
  package.loaded.seen = seen
  local function inRequest() return ngx.get_phase() ~= "timer" end
  jit.attach(function(what) if what == "abort" and inRequest() then seen.aborts = seen.aborts + 1 end end, "trace")
  debug.sethook(function() if inRequest() then seen.instructions = seen.instructions + 101 end end, "", 101)
} } }`;

test.each(["test/fixtures/airline.yaml", "policies/default.yaml"])(
  "the hot path is compiled, with %s",
  async (file) => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const port = await freePort();
    const setup = { policy: readFileSync(file, "utf8"), decisions: bystanders(100), http: probe(port) };
    const nginx = await startEdge(redis, keyring, setup);
    onTestFinished(() => nginx.stop());
    await load(nginx, traffic(0, 3 * CLIENTS, {}), 200);
    await send(`http://127.0.0.1:${port}`, "/");
    await load(nginx, traffic(3 * CLIENTS, REQUESTS, {}), 200);
    const seen = JSON.parse((await send(`http://127.0.0.1:${port}`, "/")).body);
    // What runs once in many requests, such as arming the flush, is still being tried.
    expect(seen.aborts).toBeLessThan(10);
    // Some 80 call the steps. The steps themselves have thousands.
    expect(seen.instructions / REQUESTS).toBeLessThan(400);
  },
);
