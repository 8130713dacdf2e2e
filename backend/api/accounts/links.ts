import { recordAudit } from "../../store/audit";
import type { Database } from "../../store/database";
import { readMark } from "../../store/marks";
import { endSession, findSession, issue } from "./sessions";
import { addUser, listUsers, userNamed } from "./users";

/** Where the console last listened, for commands to make links with. */
export const URL_MARK = "console url";
const FOUNDER = "crawlbrake";

/** The secret is in the fragment, which no server logs, and which a chat's link preview does not send. */
export async function signInLink(db: Database, typed: string, author: string, url?: string): Promise<string> {
  const { name } = await userNamed(db, typed);
  await recordAudit(db, author, "make sign-in link", name);
  url ??= (await readMark(db, URL_MARK)) ?? "http://127.0.0.1:9180";
  return `${url}/#/sign-in/${await issue(db, "link", name)}`;
}

/** Gives the account's name, once. */
export async function redeemLink(db: Database, secret: string): Promise<string | undefined> {
  const found = await findSession(db, secret);
  return found?.kind === "link" && (await endSession(db, secret)) ? found.name : undefined;
}

/** The link to print at a start: until an admin has a password, or `always`. It makes the first admin. */
export async function firstLink(db: Database, url: string, always: boolean): Promise<string | undefined> {
  const users = await listUsers(db);
  const admins = users.filter(({ role }) => role === "admin");
  if (!always && admins.some(({ hasPassword }) => hasPassword)) return undefined;
  if (users.length === 0) return signInLink(db, await addUser(db, "admin", "admin", FOUNDER), FOUNDER, url);
  return admins.length === 0 ? undefined : signInLink(db, admins[0].name, FOUNDER, url);
}
