import { BlockList } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compilePatterns } from "../../backend/policy/patterns";
import { compileRanges } from "../../backend/policy/ranges";
import { toBytes } from "../../backend/text";
import { formatAddress, parseAddress } from "../../edge/core/address";
import { createMatcher } from "../../edge/core/automaton";
import { inRanges } from "../../edge/core/ranges";

const { pattern } = fc.letrec((tie) => ({
  atom: fc.constantFrom(
    "a",
    "b",
    "/",
    "é",
    "航",
    ".",
    "\\.",
    "\\d",
    "\\w",
    "[^/]",
    "[a-bé]",
    "^",
    "$",
    "\\b",
    "\\B",
  ),
  pattern: fc.oneof(
    { maxDepth: 4 },
    tie("atom"),
    fc.tuple(tie("pattern"), tie("pattern")).map((both) => both.join("")),
    fc.tuple(tie("pattern"), tie("pattern")).map((both) => `(${both.join("|")})`),
    fc
      .tuple(tie("pattern"), fc.constantFrom("*", "+", "?", "{2}", "{1,2}?"))
      .map(([inner, times]) => ["(?:", inner, ")", times].join("")),
  ),
}));
const text = fc.string({
  unit: fc.constantFrom("a", "b", "A", "/", ".", "1", "é", "É", "航", "\n"),
  maxLength: 8,
});

test("patterns match as JavaScript's do", () => {
  fc.assert(
    fc.property(
      fc.array(pattern, { minLength: 1, maxLength: 4 }),
      fc.boolean(),
      fc.array(text, { minLength: 10 }),
      (patterns, anyCase, texts) => {
        const match = createMatcher(
          compilePatterns(
            patterns.map((each) => (anyCase ? ["(?i)", each].join("") : each)),
            { trailingSlash: false },
          ),
        );
        for (const each of texts) {
          const expected = patterns.flatMap((source, index) =>
            new RegExp(source, anyCase ? "is" : "s").test(each) ? index : [],
          );
          expect(match(toBytes(each))).toEqual(expected);
        }
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test("a pattern that would make a backtracking matcher hang is answered", () => {
  const match = createMatcher(compilePatterns(["^(a+)+$", "(a|b)*a(a|b){20}c"], { trailingSlash: true }));
  const long = fc.sample(fc.constantFrom("a", "b"), { seed: 1, numRuns: 30_000 }).join("");
  expect(match(`${"a".repeat(8000)}!`)).toEqual([]);
  expect(match(`${long}a${"b".repeat(20)}c`)).toEqual([1]);
});

test("ranges hold the addresses that Node's BlockList says they do", () => {
  const small = fc.constantFrom(0, 1, 128, 255);
  const families = {
    ipv4: [fc.tuple(small, small, small, small).map((octets) => octets.join(".")), 32],
    ipv6: [
      fc
        .array(fc.constantFrom("0", "1", "8000"), { minLength: 8, maxLength: 8 })
        .map((groups) => groups.join(":")),
      128,
    ],
  };
  for (const [family, [address, max]] of Object.entries(families)) {
    fc.assert(
      fc.property(fc.array(fc.tuple(address, fc.integer({ min: 0, max }))), address, (ranges, tried) => {
        const list = new BlockList();
        for (const [first, bits] of ranges) list.addSubnet(first, bits, family);
        const compiled = compileRanges(ranges.map((range) => range.join("/")));
        expect(inRanges(compiled, parseAddress(tried))).toBe(list.check(tried, family));
      }),
      { seed: 1, numRuns: 300 },
    );
  }
});

test("IPv6 addresses are spelt as in a URL", () => {
  fc.assert(
    fc.property(
      fc.ipV6().filter((address) => typeof parseAddress(address) !== "number"),
      (address) => {
        expect(`[${formatAddress(parseAddress(address))}]`).toBe(new URL(`http://[${address}]/`).hostname);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
