import * as z from "zod";
import { whereSchema } from "../../policy/where";
import { fraction } from "../../policy/words";
import { defineMeasure } from "../meter";
import { Where } from "../where";

/** The fraction of pages that match; of all requests, if `where` names a kind. `among` narrows that whole. */
export const share = defineMeasure({
  unit: "share",
  bounds: "either",
  settings: (vocabulary) => ({
    above: fraction.optional(),
    below: fraction.optional(),
    atLeast: z.int().min(1).default(1),
    among: whereSchema(vocabulary).optional(),
  }),
  meter(rule, { policy, where, column }) {
    const whole = new Where(policy, { kind: rule.where?.kind && ["page", "asset"], ...rule.among });
    const all = column("sum");
    const matching = column("sum");
    const { atLeast } = rule;
    return (window, prepared) => {
      if (whole.matches(prepared) && where.canTell(prepared)) {
        window.add(all, 1, window.step);
        if (where.matches(prepared)) window.add(matching, 1, window.step);
      }
      return window.total(all) < atLeast ? NaN : window.total(matching) / window.total(all);
    };
  },
});
