import fc from "fast-check";
import { expect, test } from "vitest";
import { createQuickClassifier } from "../../backend/prepare/classifier";
import { createClassifier } from "../../edge/core/classify";
import { policyOf, requestOf } from "../support/engine";

const PIECES = [
  "/",
  "/",
  "a",
  "b",
  "a/b",
  ".",
  "..",
  ";",
  "?",
  "#",
  "%61",
  "\xc3\xa9",
  "\u0161",
  ".css",
  "http://",
];
const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((each) => each.join(""));

test("the tables classify as the automaton and the ranges do, even when they fill up", () => {
  const { edge } = policyOf({
    ignore: ["^/b$"],
    assets: ["\\.css$"],
    allow: ["8.3.255.255", "9.0.0.0/9"],
    routes: [
      { name: "posted", path: "^/a/b$", method: "POST" },
      { name: "many-states", path: "a[ab]{12}$" },
      { name: "accented", path: "é|^/a" },
    ],
  });
  const [quick, plain] = [createQuickClassifier(edge), createClassifier(edge)];
  const requests = fc.record({
    url: fc.oneof(
      joined(PIECES, 8),
      joined(PIECES, 8).map((url) => `/${url}`),
      joined(["a", "b"], 60).map((url) => `/${url}`),
    ),
    method: fc.constantFrom("GET", "POST"),
    address: fc.oneof(
      fc.ipV4(),
      fc.constantFrom("8.3.255.255", "8.4.0.0", "9.127.0.1", "104.16.0.1", "::1", ""),
    ),
    flags: fc.constantFrom(0, 1),
  });
  for (const request of fc.sample(requests, { seed: 1, numRuns: 5000 }).map(requestOf))
    for (const turn of [1, 2]) expect([turn, quick(request)]).toEqual([turn, plain(request)]);
});
