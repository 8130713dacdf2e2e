import { amount } from "../../policy/words";
import { defineMeasure } from "../meter";

/** Earlier decisions on the subject, by any flow or by hand. */
export const priorDecisions = defineMeasure({
  unit: "count",
  settings: () => ({ above: amount }),
  meter: (_, bench) => ({ read: (_window, prepared) => bench.priorDecisions(prepared) }),
});
