/**
 * Matches many regular expressions at once, in one pass and without backtracking. The backend compiles
 * them to a program; its states are built here as texts reach them, so a character usually costs one look-up.
 */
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

export interface State {
  threads: number[];
  /** What lies before this position. */
  behind: number;
  next: (State | undefined)[];
  matches: number[] | undefined;
}

const NOTHING = 0;
const WORD = 1;
const OTHER = 2;
const END_OF_TEXT = -1;
const MOST_STATES = 20_000;

function sideOf(point: number): number {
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

function classOf(classes: number[], point: number): number {
  let low = 0;
  let high = classes.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (classes[middle] <= point) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The threads that are left after `point`. One that has matched stays to the end. */
function advance(program: Program, threads: number[], behind: number, point: number): number[] {
  const ahead = sideOf(point);
  const edge = (behind === WORD) === (ahead === WORD) ? OFF_WORD_EDGE : AT_WORD_EDGE;
  const position = edge + (behind === NOTHING ? AT_START : 0) + (ahead === NOTHING ? AT_END : 0);
  const pending = threads.slice();
  const visited: Record<number, boolean | undefined> = {};
  const left: number[] = [];
  for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
    if (visited[at] === true) continue;
    visited[at] = true;
    const op = program.ops[at];
    const arg = program.args[at];
    if (op === MATCH) left.push(at);
    else if (op === SPLIT) pending.push(program.outs[at], arg);
    else if (op === CONSUME && inSet(program.sets[arg], point)) left.push(program.outs[at]);
    else if (op === ASSERT && (arg & position) === arg) pending.push(program.outs[at]);
  }
  return left;
}

function sortedOnce(numbers: number[]): number[] {
  numbers.sort((left, right) => left - right);
  return numbers.filter((value, index) => index === 0 || value !== numbers[index - 1]);
}

/** Gives the numbers, in order, of the patterns found in a UTF-8 byte string. The caller must not change them. */
export type Matcher = (this: void, text: string) => readonly number[];

export interface Automaton {
  match: Matcher;
  /** These three match an ASCII text one character at a time. */
  start(this: void): State;
  step(this: void, state: State, code: number): State;
  matchesAt(this: void, state: State): readonly number[];
}

export function createMatcher(program: Program): Matcher {
  return createAutomaton(program).match;
}

export function createAutomaton(program: Program): Automaton {
  const classes = program.classes;
  const asciiClasses: number[] = [];
  for (let point = 0; point < 128; point++) asciiClasses.push(classOf(classes, point));
  // Every pattern may begin at every position; that step depends on no state, so it is worked out once.
  const beginnings: Record<number, number[] | undefined> = {};
  let states = new Map<string, State>();
  let first: State = { threads: [], behind: NOTHING, next: [], matches: undefined };

  function threadsAfter(state: State, point: number): number[] {
    const key = (point + 1) * 3 + state.behind;
    const begun = beginnings[key] ?? advance(program, program.starts, state.behind, point);
    beginnings[key] = begun;
    return sortedOnce(advance(program, state.threads, state.behind, point).concat(begun));
  }

  function follow(state: State, group: number): State {
    if (states.size >= MOST_STATES) {
      states = new Map();
      first = { threads: [], behind: NOTHING, next: [], matches: undefined };
    }
    const threads = threadsAfter(state, classes[group]);
    const behind = sideOf(classes[group]);
    const key = `${behind}:${threads.join(",")}`;
    const next = states.get(key) ?? { threads, behind, next: [], matches: undefined };
    states.set(key, next);
    state.next[group] = next;
    return next;
  }

  function finish(state: State): number[] {
    state.matches = sortedOnce(threadsAfter(state, END_OF_TEXT).map((at) => program.args[at]));
    return state.matches;
  }

  function match(text: string): readonly number[] {
    const length = text.length;
    let state = first;
    let index = 0;
    while (index < length) {
      let point = text.charCodeAt(index);
      index++;
      if (point >= 0xc0) {
        let following = point >= 0xf0 ? 3 : point >= 0xe0 ? 2 : 1;
        point = point & (63 >>> following);
        while (following > 0 && index < length && (text.charCodeAt(index) & 0xc0) === 0x80) {
          point = point * 64 + (text.charCodeAt(index) & 63);
          following--;
          index++;
        }
        if (following > 0 || point < 128) point = 0xfffd;
      }
      const group = point < 128 ? asciiClasses[point] : classOf(classes, point);
      state = state.next[group] ?? follow(state, group);
    }
    return state.matches ?? finish(state);
  }

  return {
    match,
    start: () => first,
    step: (state, code) => state.next[asciiClasses[code]] ?? follow(state, asciiClasses[code]),
    matchesAt: (state) => state.matches ?? finish(state),
  };
}
