import { amount, duration } from "../../policy/words";
import { gapTimer } from "../gaps";
import { joinKeys } from "../hashing";
import { defineMeasure } from "../meter";

/** Gaps shorter than `under` between successive requests to the same route. */
export const shortGaps = defineMeasure({
  unit: "count",
  settings: () => ({ under: duration(1, 86_400_000), above: amount }),
  meter({ under }, bench) {
    const { where, keys, salt } = bench;
    const routeKeys = [{ name: "" }, ...bench.policy.routes].map(({ name }) =>
      joinKeys(salt, keys.ofText(name)),
    );
    const sinceLast = gapTimer(bench, under);
    const gaps = bench.column("sum");
    bench.record(where.matches, (window, { route }) => {
      if (sinceLast(window, routeKeys[route + 1]) < under) window.add(gaps, 1, window.step);
    });
    return { column: gaps };
  },
});
