import { toBytes } from "../../text";

const BACKSLASH = 92;
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|["\\nrtbf])/g;

/** Undoes nginx's `\xHH`, and the backslash escapes of Apache and of `escape=json`. */
export function unescape(value: string): string {
  if (!value.includes("\\")) return value;
  return value.replace(ESCAPE, (escape) =>
    escape[1] === "x"
      ? String.fromCharCode(Number.parseInt(escape.slice(2), 16))
      : toBytes(JSON.parse(`"${escape}"`) as string),
  );
}

/** Where `mark`, which begins with a quote, next stands unescaped; or -1. */
export function closingQuote(line: string, from: number, mark = '"'): number {
  for (let at = line.indexOf(mark, from); at >= 0; at = line.indexOf(mark, at + 1)) {
    let before = at - 1;
    while (line.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return -1;
}
