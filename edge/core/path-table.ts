/**
 * Matches a path where it lies in a URL, at one array look-up for each byte. The table copies the automaton's steps
 * as paths need them, and decodes escapes on the way. Any other normalising is left to `normalisePath`.
 */
import type { State } from "./automaton";
import { createAutomaton } from "./automaton";
import { hexDigit, PERCENT } from "./percent";
import type { Program } from "./program";
import { classOf } from "./program";

const ROWS = 4096;
const COLUMNS = 256;
export const CELLS = ROWS * COLUMNS;
/** Where a path begins. `onRow` is never told of it. */
export const FIRST_ROW = 1;
export const QUESTION_MARK = 63;
const HASH = 35;
const DOT = 46;
const SLASH = 47;
const SEMICOLON = 59;
const NO_ESCAPE = -2;
const AFTER_PERCENT = -1;

export interface PathTableStore {
  /** At `256 * row + byte`, the next row or 0. The table knows a path that leads to its end or its query. */
  cells: { [index: number]: number };
  clear(this: void): void;
  /** Is told the patterns that a path matches if it ends at a new row. There are none in the midst of a character. */
  onRow(this: void, row: number, patterns: readonly number[] | undefined): void;
}

/** What a row stands for. */
interface Position {
  state: State;
  isAfterSlash: boolean;
  /** The value of an escape's first digit, or one of the two above. */
  escape: number;
  /** The bytes that a UTF-8 character still needs, and the least code point that it can become. */
  following: number;
  least: number;
}

/** Gives a function that teaches the table a URL, and matches its normalised path. The cells must all be 0. */
export function createPathTable(
  program: Program,
  store: PathTableStore,
): (this: void, url: string, path: string) => readonly number[] {
  const automaton = createAutomaton(program, true);
  const { cells } = store;
  let positions: Position[] = [];
  let rows = new Map<State, Map<string, number>>();

  function between(state: State, isAfterSlash: boolean): Position {
    return { state, isAfterSlash, escape: NO_ESCAPE, following: 0, least: 0 };
  }

  function begin(): void {
    const start = between(automaton.start(), false);
    positions = [start, start];
    rows = new Map();
  }

  function afterDecoded(
    { state, isAfterSlash, following, least }: Position,
    byte: number,
  ): Position | undefined {
    if (following === 0 && byte < 128) {
      const isSpecial = byte === SEMICOLON || (isAfterSlash && (byte === SLASH || byte === DOT));
      return isSpecial ? undefined : between(automaton.step(state, byte), byte === SLASH);
    }
    if (following === 0 ? byte < 0xc0 : byte >>> 6 !== 2) return undefined;
    const left = following > 0 ? following - 1 : byte >= 0xf0 ? 3 : byte >= 0xe0 ? 2 : 1;
    const point = least + (byte & (following > 0 ? 63 : 63 >>> left)) * 64 ** left;
    if (left === 0) return point < 128 ? undefined : between(automaton.step(state, point), false);
    return { state, isAfterSlash: false, escape: NO_ESCAPE, following: left, least: point };
  }

  function after(position: Position, byte: number): Position | undefined {
    if (position.escape === NO_ESCAPE) {
      if (byte === QUESTION_MARK || byte === HASH || byte >= COLUMNS) return undefined;
      return byte === PERCENT ? { ...position, escape: AFTER_PERCENT } : afterDecoded(position, byte);
    }
    const digit = hexDigit(byte);
    if (digit < 0) return undefined;
    if (position.escape === AFTER_PERCENT) return { ...position, escape: digit };
    return afterDecoded(position, position.escape * 16 + digit);
  }

  /** Characters that no pattern tells apart share their rows. */
  function keyOf({ isAfterSlash, escape, following, least }: Position): string {
    const group = classOf(program.classes, least);
    const isAlike = group === classOf(program.classes, least + 64 ** following - 1);
    return `${isAfterSlash} ${escape} ${following} ${isAlike ? -group : least}`;
  }

  function rowOf(position: Position): number {
    const { state, escape, following } = position;
    const key = keyOf(position);
    const ofState = rows.get(state) ?? new Map<string, number>();
    const known = ofState.get(key);
    if (known !== undefined) return known;
    const row = positions.push(position) - 1;
    rows.set(state, ofState.set(key, row));
    store.onRow(row, escape === NO_ESCAPE && following === 0 ? automaton.matchesAt(state) : undefined);
    return row;
  }

  function learn(url: string): void {
    if (positions.length === ROWS) {
      store.clear();
      begin();
    }
    let row = FIRST_ROW;
    for (let index = 0; index < url.length && positions.length < ROWS; index++) {
      const byte = url.charCodeAt(index);
      const cell = row * COLUMNS + byte;
      if (byte >= COLUMNS || cells[cell] === 0) {
        const next = after(positions[row], byte);
        if (next === undefined) return;
        cells[cell] = rowOf(next);
      }
      row = cells[cell];
    }
  }

  begin();
  return (url, path) => {
    if (url.startsWith("/")) learn(url);
    return automaton.match(path);
  };
}
