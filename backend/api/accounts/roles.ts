/** Each may do all that the one before may. */
export const ROLES = ["viewer", "operator", "admin"] as const;
/** A `booking` token may report events and ask for verdicts, and nothing else. */
export const TOKEN_ROLES = ["booking", ...ROLES] as const;

export type Role = (typeof ROLES)[number];
export type TokenRole = (typeof TOKEN_ROLES)[number];

export function mayAct(role: TokenRole, needed: TokenRole): boolean {
  if (role === "booking") return needed === "booking";
  return ROLES.indexOf(role) >= ROLES.indexOf(needed === "booking" ? "operator" : needed);
}
