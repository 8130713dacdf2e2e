import { toBytes } from "../../text";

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
