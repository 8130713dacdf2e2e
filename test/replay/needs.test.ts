import { expect, test } from "vitest";
import { WRITERS } from "../../bench/replay-logs";
import { linesAt, logFolder } from "./logs";

const { replay } = logFolder();
const SECONDS = [0, 1, 2, 3, 4, 5];

function policyWith(rule) {
  return {
    cookies: { session: "sid" },
    routes: [
      { name: "pay", path: "^/pay$", method: "POST" },
      { name: "shop", path: "^/shop$", host: "shop.example" },
      { name: "search", path: "^/$", fields: { from: { form: "from" } } },
    ],
    events: [{ name: "paid" }],
    flows: [{ name: "flow", by: "ip", window: "5m", rules: [{ name: "rule", ...rule }] }],
  };
}

const rarely = (where) => ({ measure: "share", where, below: 0.5, atLeast: 3 });

test.each([
  ["bars", rarely({ status: "2xx" }), "no status"],
  ["bars", rarely({ route: "pay" }), "no method"],
  ["bars", { measure: "count", where: { method: "GET" }, above: 2 }, "no method"],
  ["common", rarely({ referred: true }), "no Referer"],
  ["common", rarely({ client: "browser" }), "no user agent"],
  ["combined", rarely({ route: ["shop", "pay"] }), "no host name"],
  ["combined", rarely({ pass: true }), "only live traffic"],
  ["combined", { measure: "surplus", minus: { route: "paid" }, above: 2 }, "only live traffic"],
  ["combined", { measure: "distinct", of: "session", above: 0 }, "no cookies"],
  ["combined", { measure: "distinct", of: "from", above: 0 }, "no request bodies"],
  ["combined", { measure: "shortestGap", below: "500ms" }, "too coarse"],
  ["bars", { measure: "shortGaps", under: "5s", above: 2 }, "too coarse"],
])("on a %s log, the rule %j is named and never hits", async (format, rule, lack) => {
  const report = await replay([linesAt([0, ...SECONDS], {}, WRITERS[format])], policyWith(rule));
  expect(report.decisions).toEqual([]);
  expect(report.said).toMatch(new RegExp(`${lack}.*flow/rule`));
});

test("a rule that the log can feed hits, and is not named", async () => {
  const report = await replay([linesAt(SECONDS, { status: 404 })], policyWith(rarely({ status: "2xx" })));
  expect(report.decisions).toHaveLength(1);
  expect(report.said).not.toContain("flow/rule");
});

test("one poorer file among several switches off a rule that hits on absence", async () => {
  const logs = [linesAt([0], { address: "192.0.2.1" }), linesAt(SECONDS, {}, WRITERS.bars)];
  expect((await replay(logs, policyWith(rarely({ status: "2xx" })))).decisions).toEqual([]);
});

test("a gap rule near the log's tick still hits, with a warning", async () => {
  const report = await replay([linesAt(SECONDS)], policyWith({ measure: "shortestGap", below: "2s" }));
  expect(report.decisions).toMatchObject([{ hits: [{ rule: "rule", value: 1000 }] }]);
  expect(report.said).toMatch(/too coarse for exact gaps in flow\/rule/);
});
