import type { KeyedHash } from "./subject";

/** What refuses a request inline, with no decision behind it. */
export type InlineRule = "limit" | "bot";

/**
 * The reference on such a refusal: a time in seconds, and a keyed hash of that time with the rule.
 * Nothing is stored. Whoever has the key and the policy finds the rule by trying each.
 */
export function inlineReference(rule: InlineRule, name: string, time: number, hash: KeyedHash): string {
  const seconds = Math.floor(time / 1000);
  return `${seconds}-${hash(`${rule} ${name} ${seconds}`).substring(0, 8)}`;
}
