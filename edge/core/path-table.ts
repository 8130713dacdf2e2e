/**
 * Matches a plain path where it lies, at one array look-up for each byte. The table copies the automaton's
 * steps as paths need them. A path that has to be normalised first is left to the automaton itself.
 */
import type { State } from "./automaton";
import { createAutomaton } from "./automaton";
import type { Program } from "./program";

const ROWS = 4096;
const COLUMNS = 256;
export const CELLS = ROWS * COLUMNS;
/** Where a path begins. `onRow` is never told of it. */
export const FIRST_ROW = 1;
export const QUESTION_MARK = 63;
const SLASH = 47;
/** `?`, `#`, `%` and `;`, and then `/` and `.` too. */
const SPECIAL = [QUESTION_MARK, 35, 37, 59];
const SPECIAL_AFTER_SLASH = [...SPECIAL, SLASH, 46];

export interface PathTableStore {
  /** At `256 * row + byte`, the next row or 0. The table knows a path that leads to its end or its query. */
  cells: { [index: number]: number };
  clear(this: void): void;
  /** Is told the patterns that a path matches if it ends at a new row. */
  onRow(this: void, row: number, patterns: readonly number[]): void;
}

/** Whether `normalisePath` is sure to leave a byte alone. */
function isPlain(byte: number, isAfterSlash: boolean): boolean {
  return byte < 128 && !(isAfterSlash ? SPECIAL_AFTER_SLASH : SPECIAL).includes(byte);
}

/** Gives a function that teaches the table a URL, and matches its normalised path. */
export function createPathTable(
  program: Program,
  store: PathTableStore,
): (this: void, url: string, path: string) => readonly number[] {
  const automaton = createAutomaton(program, true);
  /** A state has two rows, as some bytes are not plain after a slash. */
  let rowsAfterSlash = new Map<State, number>();
  let otherRows = new Map<State, number>();
  let lastRow = FIRST_ROW;

  function clear(): void {
    store.clear();
    rowsAfterSlash = new Map();
    otherRows = new Map();
    lastRow = FIRST_ROW;
  }

  function rowFor(state: State, rows: Map<State, number>): number {
    const known = rows.get(state);
    if (known !== undefined) return known;
    lastRow++;
    rows.set(state, lastRow);
    store.onRow(lastRow, automaton.matchesAt(state));
    return lastRow;
  }

  function learn(url: string): void {
    if (lastRow === ROWS - 1) clear();
    let state = automaton.start();
    let row = FIRST_ROW;
    let isAfterSlash = false;
    for (let index = 0; index < url.length; index++) {
      const byte = url.charCodeAt(index);
      if (!isPlain(byte, isAfterSlash) || lastRow === ROWS - 1) return;
      state = automaton.step(state, byte);
      isAfterSlash = byte === SLASH;
      const next = rowFor(state, isAfterSlash ? rowsAfterSlash : otherRows);
      store.cells[row * COLUMNS + byte] = next;
      row = next;
    }
  }

  clear();
  return (url, path) => {
    if (url.startsWith("/")) learn(url);
    return automaton.match(path);
  };
}
