import { toBytes } from "../../text";
import type { Entry, Parser } from "./entry";
import { emptyEntry } from "./entry";
import type { Setter } from "./variables";

export type JsonObject = Record<string, unknown>;

const ESCAPE = /(?:\\u[\da-f]{4})+|\\x[\da-f]{2}|\\./gi;

/** `\u` escapes become UTF-8 bytes like the rest. `\xHH` is no JSON, but nginx writes it unless told `escape=json`. */
function respell(escape: string): string {
  if (escape.length === 2) return escape;
  if (escape[1] === "x") return `\\u00${escape.slice(2)}`;
  return JSON.stringify(toBytes(JSON.parse(`"${escape}"`) as string)).slice(1, -1);
}

/** The object on a line, with byte strings for values. */
export function parseObject(line: string): JsonObject | undefined {
  if (!line.startsWith("{") || !line.endsWith("}")) return undefined;
  try {
    return JSON.parse(/\\[ux]/.test(line) ? line.replace(ESCAPE, respell) : line) as JsonObject;
  } catch {
    return undefined;
  }
}

export function objectOf(value: unknown): JsonObject {
  return typeof value === "object" && value !== null ? (value as JsonObject) : {};
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : typeof value === "number" ? String(value) : "";
}

/**
 * A parser for flat objects. Writers leave out the keys of headers that were not sent, so once a file has shown
 * that it records one, a line without it sent none.
 */
export function keyedParser(setterOf: (key: string) => Setter | undefined): Parser {
  const recorded: Pick<Entry, "referer" | "userAgent"> = { referer: undefined, userAgent: undefined };
  return (line) => {
    const object = parseObject(line);
    if (object === undefined) return undefined;
    const entry = emptyEntry();
    for (const key in object) setterOf(key)?.(entry, textOf(object[key]));
    if ((entry.referer ??= recorded.referer) !== undefined) recorded.referer = "";
    if ((entry.userAgent ??= recorded.userAgent) !== undefined) recorded.userAgent = "";
    return entry;
  };
}
