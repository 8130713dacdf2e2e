import type * as z from "zod";
import type { Policy } from "../policy/policy";
import type { WhereSettings } from "../policy/where";
import type { Vocabulary } from "../policy/words";
import type { Prepared } from "../prepare/prepared";
import type { Keys } from "./parts";
import type { Where } from "./where";
import type { Column, Windows } from "./windows";

/** What every rule has. Its measure adds settings of its own. */
export interface Rule {
  name: string;
  measure: string;
  where?: WhereSettings;
  score: number;
  enabled: boolean;
  above?: number;
  below?: number;
}

/** What a flow lends to each of its rules. */
export interface Workbench {
  policy: Policy;
  keys: Keys;
  where: Where;
  /** Unique to the rule within its flow, to keep its notes apart. */
  salt: number;
  stepLength: number;
  /** Reserves a column in the subject's window. */
  column: (kind: Column) => number;
  /** Asks that a subject's notes be kept this long after its window has emptied. */
  linger: (milliseconds: number) => void;
  /** Windows of the same length for other subjects, such as networks, with one column. Gives their `open`. */
  otherWindows: () => (key: number, time: number) => Windows | undefined;
  /** Enforced decisions that were made on the subject being scored, and not lifted. */
  priorDecisions: (prepared: Prepared) => number;
}

/** Counts a request into the open window if it should, and gives the rule's value: NaN when there is none yet. */
export type Meter = (window: Windows, prepared: Prepared) => number;

export interface Measure<Shape extends z.ZodRawShape = z.ZodRawShape> {
  unit: "count" | "share" | "milliseconds";
  /** `either` when the settings leave both `above` and `below` optional. */
  bounds?: "either";
  settings: (vocabulary: Vocabulary) => Shape;
  meter(rule: Rule & z.output<z.ZodObject<Shape>>, bench: Workbench): Meter;
}

export function defineMeasure<Shape extends z.ZodRawShape>(measure: Measure<Shape>): Measure {
  return measure as unknown as Measure;
}

/** With both bounds, a value outside either hits. NaN never does. */
export function isHit({ above, below }: Pick<Rule, "above" | "below">, value: number): boolean {
  return value > (above ?? Infinity) || value < (below ?? -Infinity);
}
