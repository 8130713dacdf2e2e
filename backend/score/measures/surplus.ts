import { whereSchema } from "../../policy/where";
import { defineMeasure } from "../meter";
import { Where } from "../where";
import { amount } from "../../policy/words";

/** Requests that match `where`, less those that match `minus`: bookings that were never paid for, say. */
export const surplus = defineMeasure({
  unit: "count",
  settings: (vocabulary) => ({ minus: whereSchema(vocabulary), above: amount }),
  meter(rule, { policy, where, column }) {
    const minus = new Where(policy, rule.minus);
    const balance = column("sum");
    return (window, prepared) => {
      const change = Number(where.matches(prepared)) - Number(minus.matches(prepared));
      if (change !== 0 && minus.canTell(prepared)) window.add(balance, change, window.step);
      return window.total(balance);
    };
  },
});
