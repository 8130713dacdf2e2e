import * as z from "zod";
import { amount } from "../../policy/words";
import type { Gauge, Workbench } from "../meter";
import { defineMeasure } from "../meter";

function networkGauge(bits: number, { keys, where, otherWindows }: Workbench): Gauge {
  const open = otherWindows();
  return {
    read(_, prepared) {
      const network = open(keys.ofRange(prepared.client!, bits), prepared.request.time);
      if (network === undefined) return NaN;
      if (where.matches(prepared)) network.add(0, 1, network.step);
      return network.total(0);
    },
  };
}

/** Requests: the subject's own, or with `network` those of its whole range. */
export const count = defineMeasure({
  unit: "count",
  settings: () => ({ above: amount, network: z.int().min(16).max(24).optional() }),
  meter({ network }, bench) {
    if (network !== undefined) return networkGauge(network, bench);
    const column = bench.column("sum");
    bench.tally(column, bench.where.matches, 1);
    return { column };
  },
});
