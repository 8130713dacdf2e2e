/**
 * Matches a plain path where it lies, at one array look-up for each byte. The table copies the automaton's
 * steps as paths need them. A path that has to be normalised first is left to the automaton itself.
 */
import * as ffi from "ffi";
import type { Matcher, State } from "../core/automaton";
import { createAutomaton } from "../core/automaton";
import { normalisePath } from "../core/path";
import type { Program } from "../core/program";
import { newArray } from "../platform/native";
import type { Slice } from "../platform/slice";

const ROWS = 4096;
const COLUMNS = 256;
const FIRST_ROW = 1;
const SLASH = 47;
const QUESTION_MARK = 63;

/** The next row for each row and byte, or 0. It serves the newest policy. */
const cells = newArray<number>("uint16_t", ROWS * COLUMNS);

/** Whether `normalisePath` is sure to leave a byte alone. */
function isPlain(byte: number, isAfterSlash: boolean): boolean {
  const special = isAfterSlash ? "?#%;/." : "?#%;";
  return byte < 128 && !special.includes(string.char(byte));
}

/** The row at which a URL's path ends. For a path that the table does not know, it is one that `onRow` never had. */
export function rowOf(url: Slice): number {
  let row = FIRST_ROW;
  for (const index of $range(0, url.length - 1)) {
    const next = cells[(row << 8) + url.data[index]];
    if (next === 0) return url.data[index] === QUESTION_MARK ? row : FIRST_ROW;
    row = next;
  }
  return row;
}

/** Gives a function that matches any URL, and teaches the table its path. `onRow` is told what each new row matches. */
export function createPathTable(
  program: Program,
  onRow: (this: void, row: number, patterns: readonly number[]) => void,
): Matcher {
  const automaton = createAutomaton(program, true);
  /** A state has two rows, as some bytes are not plain after a slash. */
  let rowsAfterSlash = new LuaMap<State, number>();
  let otherRows = new LuaMap<State, number>();
  let lastRow = FIRST_ROW;

  function clear(): void {
    ffi.fill(cells, 2 * ROWS * COLUMNS);
    rowsAfterSlash = new LuaMap();
    otherRows = new LuaMap();
    lastRow = FIRST_ROW;
  }

  function rowFor(state: State, rows: LuaMap<State, number>): number {
    const known = rows.get(state);
    if (known !== undefined) return known;
    lastRow++;
    rows.set(state, lastRow);
    onRow(lastRow, automaton.matchesAt(state));
    return lastRow;
  }

  function learn(url: string): void {
    if (lastRow === ROWS - 1) clear();
    let state = automaton.start();
    let row = FIRST_ROW;
    let isAfterSlash = false;
    for (const index of $range(0, url.length - 1)) {
      const byte = url.charCodeAt(index);
      if (!isPlain(byte, isAfterSlash) || lastRow === ROWS - 1) return;
      state = automaton.step(state, byte);
      isAfterSlash = byte === SLASH;
      const next = rowFor(state, isAfterSlash ? rowsAfterSlash : otherRows);
      cells[row * COLUMNS + byte] = next;
      row = next;
    }
  }

  clear();
  return (url) => {
    if (url.startsWith("/")) learn(url);
    return automaton.match(normalisePath(url));
  };
}
