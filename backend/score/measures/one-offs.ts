import * as z from "zod";
import { fraction, values } from "../../policy/words";
import { joinKeys } from "../hashing";
import { defineMeasure } from "../meter";
import { STEPS } from "../windows";

const ASKED_ONCE = 1;
const ASKED_AGAIN = 0;

/**
 * Of the values (addresses, usually) that arrived with a request matching `where`, the fraction that never asked
 * for anything else: the mark of a swarm. Arrivals of the last two steps have not had time to, and do not count.
 * Each step follows a sample of its arrivals.
 */
export const oneOffs = defineMeasure({
  unit: "share",
  settings: (vocabulary) => ({
    of: values(vocabulary),
    above: fraction,
    atLeast: z.int().min(1).max(10_000).default(20),
  }),
  meter({ of, atLeast }, { policy, keys, where, salt, column }) {
    const tuple = keys.values(policy, of);
    const arrivals = column("sum");
    const once = column("sum");
    const mostInStep = Math.max(200, atLeast);

    return (window, prepared) => {
      const { notes, step, now } = window;
      for (let which = tuple.read(prepared); which-- > 0;) {
        const key = joinKeys(salt, tuple.keys[which]);
        const note = window.findNote(key);
        if (note !== 0 && notes.value(note) === ASKED_ONCE) {
          window.add(once, -1, notes.expires(note) - STEPS);
          notes.write(note, notes.expires(note), ASKED_AGAIN);
        } else if (note === 0 && where.matches(prepared) && window.count(arrivals, step) < mostInStep) {
          window.add(arrivals, 1, step);
          window.add(once, 1, step);
          notes.write(window.addNote(key), step + STEPS, ASKED_ONCE);
        }
      }
      if (window.total(arrivals) < atLeast) return NaN;
      const settled = window.total(arrivals) - window.count(arrivals, now) - window.count(arrivals, now - 1);
      return settled < atLeast
        ? NaN
        : (window.total(once) - window.count(once, now) - window.count(once, now - 1)) / settled;
    };
  },
});
