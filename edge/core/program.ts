/** Regular expressions as the backend compiles them, and one step of running them without backtracking. */
export const CONSUME = 0; // Takes a character of `sets[arg]`.
export const SPLIT = 1; // Goes on at both `out` and `arg`.
export const ASSERT = 2; // Goes on if the position has every bit of `arg`.
export const MATCH = 3; // Pattern number `arg` has matched.

export const AT_START = 1;
export const AT_END = 2;
export const AT_WORD_EDGE = 4;
export const OFF_WORD_EDGE = 8;

export interface Program {
  starts: number[];
  ops: number[];
  outs: number[];
  args: number[];
  /** Each holds first and last code points, in turn. */
  sets: number[][];
  /** The first code point of each class: a run of characters that no instruction tells apart. */
  classes: number[];
}

/** What lies on one side of a position. */
export const NOTHING = 0;
const WORD = 1;
const OTHER = 2;
export const END_OF_TEXT = -1;

export function sideOf(point: number): number {
  if (point === END_OF_TEXT) return NOTHING;
  const isLetter = (point >= 97 && point <= 122) || (point >= 65 && point <= 90);
  return isLetter || (point >= 48 && point <= 57) || point === 95 ? WORD : OTHER;
}

function inSet(set: number[], point: number): boolean {
  for (let index = 0; index < set.length && set[index] <= point; index += 2) {
    if (point <= set[index + 1]) return true;
  }
  return false;
}

export function classOf(classes: number[], point: number): number {
  let low = 0;
  let high = classes.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (classes[middle] <= point) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Gives the threads that are left after `point`. One that has matched is among them. */
export type Advance = (this: void, threads: number[], behind: number, point: number) => number[];

export function createAdvance({ ops, outs, args, sets }: Program): Advance {
  const lastVisit = ops.map(() => 0);
  let visit = 0;
  return (threads, behind, point) => {
    const ahead = sideOf(point);
    const edge = (behind === WORD) === (ahead === WORD) ? OFF_WORD_EDGE : AT_WORD_EDGE;
    const position = edge + (behind === NOTHING ? AT_START : 0) + (ahead === NOTHING ? AT_END : 0);
    const pending = threads.slice();
    const left: number[] = [];
    visit++;
    for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
      if (lastVisit[at] === visit) continue;
      lastVisit[at] = visit;
      const op = ops[at];
      const arg = args[at];
      if (op === MATCH) left.push(at);
      else if (op === SPLIT) pending.push(outs[at], arg);
      else if (op === CONSUME && inSet(sets[arg], point)) left.push(outs[at]);
      else if (op === ASSERT && (arg & position) === arg) pending.push(outs[at]);
    }
    return left;
  };
}
