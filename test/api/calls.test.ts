import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createServer } from "../../backend/api/server";
import { createLogger } from "../../backend/logger";
import type { Served } from "../support/console";
import { serveConsole } from "../support/console";
import { send } from "../support/servers";
import { POLICY, searches, Site } from "../support/site";

const HOARDING = `  - name: hoarding # by the booking system's word
    by: phone
    window: 1h
    rules: [{ name: unpaid, measure: surplus, where: { tag: booking }, minus: { tag: payment }, above: 2 }]
events: [{ name: booked, tags: booking }, { name: paid, tags: payment }]
`;
const site = new Site();
let served: Served;
let operator;
const api = (call, body?) => served.api(call, operator, body);

beforeAll(async () => {
  served = await serveConsole(await site.init({ policy: POLICY + HOARDING }));
  operator = await served.session("operator", "olga");
});
afterAll(() => site.stop());

it("quotes a path with a space in the include that it advises", async () => {
  const { findings } = (await api("GET /health")).json;
  expect(site.dir).toContain(" ");
  expect(findings.find(({ part }) => part === "nginx").fix).toContain(
    `include "${site.dir}/nginx/crawlbrake.conf";`,
  );
});

it.each(["users", "tokens"])("pages through %s by name", async (kind) => {
  const admin = await served.token("admin");
  for (const name of ["zz-b", "zz-c", "zz-a"])
    await served.api(`POST /${kind}`, admin, { name, role: "viewer" });
  const pageAfter = async (cursor) => (await served.api(`GET /${kind}?limit=2&cursor=${cursor}`, admin)).json;
  expect(await pageAfter("zz")).toMatchObject({ [kind]: [{ name: "zz-a" }, { name: "zz-b" }], next: "zz-b" });
  expect(await pageAfter("zz-b")).toMatchObject({ [kind]: [{ name: "zz-c" }], next: null });
});

describe("decisions", () => {
  it("imports a list as a spreadsheet saves it, and pages through it", async () => {
    const rows = Array.from({ length: 25 }, (_, index) => `"192.0.2.${index}";note`);
    const list = `\ufeffAddress;Why\r\n${rows.join("\r\n")}\r\n;\r\n`;
    expect((await api("POST /decisions/import", { list, for: "1h" })).json).toMatchObject({
      banned: 25,
      header: 1,
    });
    const pages = [(await api("GET /decisions?search=192.0.2.&limit=10")).json];
    while (pages.at(-1).next)
      pages.push((await api(`GET /decisions?search=192.0.2.&limit=10&cursor=${pages.at(-1).next}`)).json);
    expect(pages.map(({ decisions }) => decisions.length)).toEqual([10, 10, 5]);
    expect(new Set(pages.flatMap(({ decisions }) => decisions.map(({ subject }) => subject))).size).toBe(25);
  });

  it("exports text that a spreadsheet will not run", async () => {
    await api("POST /decisions", { subject: "198.51.100.1", reason: '=SUM(1,"2")\n+3' });
    const { body, headers } = await api("GET /decisions.csv?search=198.51.100.1");
    expect(headers["content-type"]).toContain("text/csv");
    expect(body.split("\r\n")).toEqual([
      expect.stringContaining('"subject"'),
      expect.stringContaining(`"'=SUM(1,""2"")\\u000a+3","olga"`),
      "",
    ]);
  });

  it("audits the API and the commands alike", async () => {
    await api("POST /decisions", { subject: "198.51.100.2", action: "allow" });
    await site.must("ban", "remove", "198.51.100.2");
    expect(
      (await served.api("GET /audit?limit=3", await served.token("admin"))).json.entries.slice(1),
    ).toMatchObject([
      { action: "lift", detail: "ip:198.51.100.2" },
      { action: "allow", actor: "olga" },
    ]);
  });

  it.each([
    ["POST /decisions", { subject: "nonsense" }, 400, /not a subject/],
    ["POST /decisions", { subject: "198.51.100.3", for: "soon" }, 400, /unit/],
    ["POST /decisions", { subject: "198.51.100.3", duration: "1d" }, 400, /duration/],
    ["POST /decisions", { subject: "x".repeat(70_000) }, 413, /too large/],
    ["POST /decisions/import", { list: "198.51.100.3\n198.51.100.300" }, 400, /line 2/],
    ["GET /decisions?limit=0", undefined, 400, /limit/],
    ["GET /decisions?cursor=x", undefined, 400, /cursor/],
    ["GET /explain?subject=0123456789abcdef", undefined, 404, /reference/],
    ["GET /policy/versions/99", undefined, 404, /version 99/],
    ["GET /statistics/overview?range=9y", undefined, 400, /range/],
    ["POST /events", { name: "refund" }, 400, /no event "refund"/],
    ["POST /check", {}, 400, /address/],
    ["POST /check", { fields: { fone: "1" } }, 400, /no field "fone"/],
  ])("names what is wrong with %s, case %#", async (call, body, status, message) => {
    expect(await api(call, body)).toMatchObject({
      status,
      json: { message: expect.stringMatching(message) },
    });
  });
});

describe("the booking system", () => {
  it("learns who books and never pays, however the number is spelt", async () => {
    const token = await served.token("booking");
    const check = async (phone) =>
      (await served.api("POST /check", token, { address: "203.0.113.99", fields: { phone } })).json;
    const event = (name, phone) => ({ name, fields: { phone } });
    for (let trip = 0; trip < 3; trip++) {
      await served.api("POST /events", token, [event("booked", "13900000001"), event("paid", "13900000001")]);
      expect((await served.api("POST /events", token, event("booked", 13812345678))).json).toEqual({
        accepted: 1,
      });
    }
    await expect
      .poll(() => check("+86 138 1234 5678"))
      .toMatchObject({ verdict: "challenge", reference: expect.any(String) });
    expect(await check("13900000001")).toEqual({ verdict: "pass" });
  });
});

describe("the policy", () => {
  it("previews a change on recent traffic, and changes nothing", async () => {
    await site.append(site.seal([...searches("203.0.113.20", 1, 8), ...searches("203.0.113.21", 1, 15)]));
    const { text, version } = (await api("GET /policy")).json;
    const preview = async (above) =>
      (await api("POST /policy/preview", { text: text.replace("above: 10", `above: ${above}`) })).json;
    expect(await preview(5)).toMatchObject({
      before: { stopped: 4 },
      after: { stopped: 11 },
      newlyStopped: { count: 1, addresses: [{ address: "203.0.113.20", requests: 2, cause: "scraping" }] },
    });
    expect((await preview(50)).newlyPassed.addresses).toMatchObject([{ address: "203.0.113.21" }]);
    expect((await api("GET /policy")).json.version).toBe(version);
  });

  it("lets only one of two editors apply, keeps comments, and rolls back", async () => {
    const { text, version } = (await api("GET /policy")).json;
    const change = async (value) => {
      const edited = await api("POST /policy/edit", {
        text,
        edits: [{ path: ["flows", 1, "threshold"], value }],
      });
      return (await api("PUT /policy", { text: edited.json.text, expectedVersion: version })).status;
    };
    expect(new Set(await Promise.all([change(2), change(3)]))).toEqual(new Set([200, 409]));
    expect((await api("GET /policy")).json.text).toContain("# by the booking system's word");
    await api(`POST /policy/versions/${version}/rollback`, { expectedVersion: version + 1 });
    expect((await api("GET /policy")).json).toMatchObject({
      text,
      version: version + 2,
      author: "olga",
      note: `Rollback to version ${version}`,
    });
  });

  it("refuses a bad one, with each fault's line", async () => {
    const { text, version } = (await api("GET /policy")).json;
    const { status, json } = await api("PUT /policy", {
      text: text.replace("window: 1h", "window: soon"),
      expectedVersion: version,
    });
    expect([status, json.problems]).toMatchObject([
      400,
      [{ line: 11, fix: expect.stringContaining("unit") }],
    ]);
    expect((await api("GET /policy")).json.version).toBe(version);
  });
});

describe("monitoring", () => {
  it("gives metrics of edge and backend, with nothing of a visitor", async () => {
    const gateway = await site.addGateway();
    await gateway.sees("192.0.2.1", 403);
    const metrics = async () => (await send(served.url, "/metrics")).body;
    await expect
      .poll(metrics)
      .toMatch(/^crawlbrake_gateway_requests_total{gateway="[^"]+",verdict="block"} 1$/m);
    expect(await metrics()).toMatch(/^crawlbrake_backend_lag_seconds{/m);
    expect(new Set((await metrics()).match(/\w+(?==")/g))).toEqual(
      new Set(["gateway", "backend", "verdict"]),
    );
  });

  it("answers to its public address, and marks the cookie secure there", async () => {
    const deployment = { ...site.control.deployment, settings: { consoleUrl: "https://Brake.example/" } };
    const server = await createServer(
      Object.create(site.control, { deployment: { value: deployment } }),
      "backend",
      createLogger("silent"),
    );
    const reply = await server.inject({
      method: "POST",
      url: "/api/v1/session",
      headers: { host: "brake.example", origin: "https://brake.example" },
      body: { link: (await served.linkFor("viewer")).split("/").at(-1) },
    });
    expect(reply.headers["set-cookie"]).toContain("; Secure");
  });

  it("says that Redis is gone, and goes on serving", async () => {
    expect((await send(served.url, "/healthz")).body).toBe('{"status":"ok"}');
    await site.redis.stop();
    await expect.poll(async () => (await send(served.url, "/healthz")).status).toBe(503);
    expect((await api("GET /health")).json.findings).toContainEqual(
      expect.objectContaining({ part: "Redis", status: "failed" }),
    );
    expect((await api("POST /decisions", { subject: "198.51.100.4" })).json.published).toBe(false);
  });
});
