/** Writes new values in the style of the shipped policies. */
import { parse } from "yaml";

const LONGEST_INLINE = 100;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** On one line, and safe inside brackets. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (isRecord(value)) {
    const pairs = Object.entries(value).map(([key, item]) => `${inline(key)}: ${inline(item)}`);
    return pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }`;
  }
  if (typeof value !== "string" || /\p{Cc}/u.test(value)) return JSON.stringify(value);
  const isPlain = /^[\w$^/\\][\w$^/\\.()|*+?-]*$/.test(value) && parse(value) === value;
  return isPlain ? value : `'${value.replaceAll("'", "''")}'`;
}

/** `key: value`, or `- value` for a numeric key. Its later lines begin with `indent`. */
export function blockEntry(key: string | number, value: unknown, indent: string): string {
  const head = typeof key === "number" ? "-" : `${inline(key)}:`;
  const line = inline(value);
  const listsMaps = (item: unknown): boolean => Array.isArray(item) && item.some(isRecord);
  const isNested = listsMaps(value) || (isRecord(value) && Object.values(value).some(listsMaps));
  if (typeof value !== "object" || (line.length <= LONGEST_INLINE && !isNested)) return `${head} ${line}`;
  const inner = `${indent}  `;
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value!);
  const body = entries.map(([name, item]) => blockEntry(name, item, inner)).join(`\n${inner}`);
  return typeof key === "number" ? `- ${body}` : `${head}\n${inner}${body}`;
}
