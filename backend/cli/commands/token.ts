import type { Command } from "commander";
import { Option } from "commander";
import type { TokenRole } from "../../api/accounts/roles";
import { TOKEN_ROLES } from "../../api/accounts/roles";
import type { DirOption, ListingOptions } from "../options";
import { dirOption } from "../options";
import { formatColumns, toJson } from "../output";
import { author, withControl } from "../session";

const tokens = () => import("../../api/accounts/tokens");

async function add(name: string, { dir, role }: DirOption & { role: TokenRole }): Promise<void> {
  console.log(await withControl(dir, async ({ db }) => (await tokens()).addToken(db, name, role, author())));
  console.error(
    `This token has the role ${role}, and is not shown again. Send it as "Authorization: Bearer TOKEN".`,
  );
}

async function list({ dir, json }: ListingOptions): Promise<void> {
  const all = await withControl(dir, async ({ db }) => (await tokens()).listTokens(db));
  const rows = all.map(({ name, role, usedAt }) => [name, role, usedAt ?? "never"]);
  console.log(json ? toJson(all, 2) : formatColumns([["NAME", "ROLE", "LAST USED"], ...rows]));
}

async function remove(name: string, { dir }: DirOption): Promise<void> {
  await withControl(dir, async ({ db }) => (await tokens()).removeToken(db, name, author()));
  console.log(`Revoked ${name}.`);
}

export function addToken(program: Command): void {
  const token = program.command("token").description("Manage API tokens");
  token
    .command("add <name>")
    .description("Make a token, and print it")
    .addOption(
      new Option("--role <role>", "booking may call only events and check")
        .choices(TOKEN_ROLES)
        .default("booking"),
    )
    .action(add);
  token.command("list").description("List tokens").option("--json", "print JSON").action(list);
  token.command("remove <name>").description("Revoke a token").action(remove);
  for (const command of token.commands) command.addOption(dirOption());
}
