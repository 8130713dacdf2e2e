import { expect, test } from "vitest";
import { templateText } from "../../backend/policy/files";
import { addressOf, BROWSERS, judge, labelled, people, START, times } from "../../bench/detection-traffic";
import { policyOf } from "../support/engine";

const policy = policyOf(templateText("login"));
const OFFICE = "198.51.100.20";

const attempt = (label, index, account, known) =>
  labelled(label, account, {
    time: START + 2000 * index,
    address: "203.0.113.7",
    userAgent: BROWSERS[0],
    method: "POST",
    url: "/login",
    body: `username=${account}&password=${index}`,
    ...known,
  });

test.each([
  ["one account", times(500, (index) => attempt("crawler", index, "admin"))],
  ["many accounts", times(500, (index) => attempt("crawler", index, `user${index}`))],
])("guessing at %s is stopped", (_, traffic) => {
  expect(judge(policy, traffic).stopped).toBeGreaterThan(0.9);
});

test("addresses that share in guessing at one account are stopped after one more try each", () => {
  const traffic = times(1000, (index) =>
    attempt("crawler", index, "admin", { address: addressOf(index % 100) }),
  );
  expect(judge(policy, traffic).stopped).toBeGreaterThan(0.85);
});

test("an office signs in of a morning, with a typing error each", () => {
  const attempts = times(400, (index) =>
    attempt("person", index, `staff${index >>> 1}`, { address: OFFICE, status: index % 2 === 0 ? 401 : 302 }),
  );
  expect(judge(policy, [...people(200, () => OFFICE, BROWSERS.slice(0, 1)), ...attempts])).toMatchObject({
    refused: 0,
    challenged: 0,
  });
});
