import fc from "fast-check";
import { expect, test } from "vitest";
import { compilePatterns } from "../../../backend/policy/patterns";
import { createAutomaton, NO_MATCH } from "../../../edge/core/automaton";

const PATTERNS = ["bac$", "\\bab\\b", "^ca", "c c", "a+bb", "b"];

test("states that forget their matches still find the lowest", () => {
  const { matchLowest } = createAutomaton(compilePatterns(PATTERNS, { trailingSlash: false }), false);
  const property = fc.property(fc.string({ unit: fc.constantFrom("a", "b", "c", " ") }), (text) => {
    const lowest = PATTERNS.findIndex((pattern) => new RegExp(pattern).test(text));
    expect(matchLowest(text)).toBe(lowest < 0 ? NO_MATCH : lowest);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
