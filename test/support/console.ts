import { signInLink } from "../../backend/api/accounts/links";
import type { Role, TokenRole } from "../../backend/api/accounts/roles";
import { addToken } from "../../backend/api/accounts/tokens";
import { addUser } from "../../backend/api/accounts/users";
import { send } from "./servers";
import type { Site } from "./site";

export type Served = Awaited<ReturnType<typeof serveConsole>>;

/** Starts a backend for the site, and gives ways to call its API. */
export async function serveConsole(site: Site, ...settings: string[]) {
  const backend = await site.serve(...settings);
  const printed = /Console: (\S+)/.exec(backend.output.stdout)![1];
  const { origin: url } = new URL(printed);
  const { db } = site.control;
  let names = 0;

  /** `call` is such as "GET /decisions?limit=5". A reply that is JSON is parsed. */
  async function api(call: string, headers: Record<string, string> = {}, body?: unknown) {
    const [method, path] = call.split(" ");
    const reply = await send(url, `/api/v1${path}`, {
      method,
      headers: { ...(body !== undefined && { "content-type": "application/json" }), ...headers },
      body: JSON.stringify(body),
    });
    return {
      ...reply,
      json: reply.headers["content-type"]?.includes("json") ? JSON.parse(reply.body) : undefined,
    };
  }

  const linkFor = async (role: Role, name = `${role}${++names}`) =>
    signInLink(db, await addUser(db, name, role, "test"), "test", url);

  /** Gives the headers of a session, as the console sends them. */
  async function signIn(credentials: object) {
    const { headers } = await api("POST /session", {}, credentials);
    return { cookie: headers["set-cookie"]![0].split(";")[0], "crawlbrake-console": "1" };
  }

  return {
    url,
    printed,
    backend,
    api,
    linkFor,
    signIn,
    session: async (role: Role, name?: string) =>
      signIn({ link: (await linkFor(role, name)).split("/").at(-1) }),
    token: async (role: TokenRole) => ({
      authorization: `Bearer ${await addToken(db, `${role}${++names}`, role, "test")}`,
    }),
  };
}
