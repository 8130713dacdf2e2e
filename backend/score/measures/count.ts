import * as z from "zod";
import { amount } from "../../policy/words";
import type { Meter, Workbench } from "../meter";
import { defineMeasure } from "../meter";

function networkCounter(bits: number, { keys, where, otherWindows }: Workbench): Meter {
  const open = otherWindows();
  return (_, prepared) => {
    const network = open(keys.ofRange(prepared.client!, bits), prepared.request.time);
    if (network === undefined) return NaN;
    if (where.matches(prepared)) network.add(0, 1, network.step);
    return network.total(0);
  };
}

/** Requests: the subject's own, or with `network` those of its whole range. */
export const count = defineMeasure({
  unit: "count",
  settings: () => ({ above: amount, network: z.int().min(16).max(24).optional() }),
  meter({ network }, bench) {
    if (network !== undefined) return networkCounter(network, bench);
    const { where } = bench;
    const requests = bench.column("sum");
    return (window, prepared) => {
      if (where.matches(prepared)) window.add(requests, 1, window.step);
      return window.total(requests);
    };
  },
});
