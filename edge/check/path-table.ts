/**
 * Matches a plain path where it lies, at one array look-up for each byte. The table copies the automaton's
 * steps as paths need them. A path that has to be normalised first is left to the automaton itself.
 */
import * as ffi from "ffi";
import type { Automaton, State } from "../core/automaton";
import { createAutomaton } from "../core/automaton";
import { normalisePath } from "../core/path";
import type { Program } from "../core/program";
import type { Slice } from "../platform/slice";

const ROWS = 4096;
const COLUMNS = 256;
const FIRST_ROW = 1;
const SLASH = 47;
const QUESTION_MARK = 63;

/** Whether `normalisePath` is sure to leave a byte alone. */
function isPlain(byte: number, isAfterSlash: boolean): boolean {
  const special = isAfterSlash ? "?#%;/." : "?#%;";
  return byte < 128 && !special.includes(string.char(byte));
}

export class PathTable {
  private readonly automaton: Automaton;
  /** The next row for each row and byte, or 0. */
  private readonly cells = ffi.new<CArray<number>>("uint16_t[?]", ROWS * COLUMNS);
  private matches = new LuaMap<number, readonly number[]>();
  /** A state has two rows, as some bytes are not plain after a slash. */
  private rowsAfterSlash = new LuaMap<State, number>();
  private otherRows = new LuaMap<State, number>();
  private lastRow = FIRST_ROW;

  constructor(program: Program) {
    this.automaton = createAutomaton(program, true);
  }

  /** The patterns that a URL's path matches, if the table knows. */
  lookUp(url: Slice): readonly number[] | undefined {
    const cells = this.cells;
    const bytes = url.data;
    let row = FIRST_ROW;
    for (const index of $range(0, url.length - 1)) {
      const next = cells[(row << 8) + bytes[index]];
      if (next === 0) {
        if (bytes[index] !== QUESTION_MARK) row = FIRST_ROW;
        break;
      }
      row = next;
    }
    return this.matches.get(row);
  }

  match(url: string): readonly number[] {
    if (url.startsWith("/")) this.learn(url);
    return this.automaton.match(normalisePath(url));
  }

  private learn(url: string): void {
    if (this.lastRow === ROWS - 1) this.clear();
    let state = this.automaton.start();
    let row = FIRST_ROW;
    let isAfterSlash = false;
    for (const index of $range(0, url.length - 1)) {
      const byte = url.charCodeAt(index);
      if (!isPlain(byte, isAfterSlash) || this.lastRow === ROWS - 1) return;
      state = this.automaton.step(state, byte);
      isAfterSlash = byte === SLASH;
      const next = this.rowOf(state, isAfterSlash ? this.rowsAfterSlash : this.otherRows);
      this.cells[row * COLUMNS + byte] = next;
      row = next;
    }
  }

  private rowOf(state: State, rows: LuaMap<State, number>): number {
    const known = rows.get(state);
    if (known !== undefined) return known;
    this.lastRow++;
    rows.set(state, this.lastRow);
    this.matches.set(this.lastRow, this.automaton.matchesAt(state));
    return this.lastRow;
  }

  private clear(): void {
    ffi.fill(this.cells, 2 * ROWS * COLUMNS);
    this.matches = new LuaMap();
    this.rowsAfterSlash = new LuaMap();
    this.otherRows = new LuaMap();
    this.lastRow = FIRST_ROW;
  }
}
