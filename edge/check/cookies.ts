import type { Slice } from "../platform/slice";
import { endAt, indexIn } from "../platform/slice";

const TAB = 9;
const SPACE = 32;
const SEMICOLON = 59;

function beginsCookie(header: CArray<number>, at: number): boolean {
  // The usual case needs no loop, which LuaJIT would compile apart.
  if (at >= 2 && header[at - 1] === SPACE && header[at - 2] === SEMICOLON) return true;
  let before = at - 1;
  while (before >= 0 && (header[before] === SPACE || header[before] === TAB)) before--;
  return before < 0 || header[before] === SEMICOLON;
}

/** Points `value` at that of the first cookie that begins with `prefix`, its name and `=`, or empties it. */
export function findCookie(header: Slice, prefix: string | undefined, value: Slice): void {
  value.length = 0;
  if (prefix === undefined) return;
  let at = indexIn(header, prefix, 0);
  while (at > 0 && !beginsCookie(header.data, at)) at = indexIn(header, prefix, at + 1);
  if (at < 0) return;
  const start = at + prefix.length;
  value.data = advance(header.data, start);
  value.length = endAt(header, SEMICOLON, start) - start;
}
