import type { Command } from "commander";
import { Option } from "commander";
import type { Role } from "../../api/accounts/roles";
import { ROLES } from "../../api/accounts/roles";
import type { DirOption, ListingOptions } from "../options";
import { dirOption } from "../options";
import { formatColumns, toJson } from "../output";
import { author, withControl } from "../session";

const users = () => import("../../api/accounts/users");

async function link(name: string, { dir }: DirOption): Promise<void> {
  const { signInLink } = await import("../../api/accounts/links");
  console.log(await withControl(dir, ({ db }) => signInLink(db, name, author())));
  console.error("This link signs in once, within an hour. Set a password in the console.");
}

async function add(name: string, options: DirOption & { role?: Role }): Promise<void> {
  const { addUser, listUsers } = await users();
  await withControl(options.dir, async ({ db }) => {
    const role = options.role ?? ((await listUsers(db, 1)).length === 0 ? "admin" : "viewer");
    console.error(`Added ${await addUser(db, name, role, author())} as ${role}.`);
  });
  await link(name, options);
}

async function list({ dir, json }: ListingOptions): Promise<void> {
  const all = await withControl(dir, async ({ db }) => (await users()).listUsers(db));
  const rows = all.map(({ name, role, hasPassword, signedInAt }) => [
    name,
    role,
    hasPassword ? "set" : "none",
    signedInAt ?? "never",
  ]);
  console.log(json ? toJson(all, 2) : formatColumns([["NAME", "ROLE", "PASSWORD", "LAST SIGN-IN"], ...rows]));
}

async function remove(name: string, { dir }: DirOption): Promise<void> {
  await withControl(dir, async ({ db }) => (await users()).removeUser(db, name, author()));
  console.log(`Removed ${name}.`);
}

export function addUser(program: Command): void {
  const user = program.command("user").description("Manage the console's accounts");
  user
    .command("add <name>")
    .description("Add an account, and print its one-time sign-in link")
    .addOption(new Option("--role <role>", "(default: admin for the first, then viewer)").choices(ROLES))
    .action(add);
  user
    .command("link <name>")
    .description("Print a one-time sign-in link, as for a forgotten password")
    .action(link);
  user.command("list").description("List accounts").option("--json", "print JSON").action(list);
  user.command("remove <name>").description("Remove an account, and end its sessions").action(remove);
  for (const command of user.commands) command.addOption(dirOption());
}
