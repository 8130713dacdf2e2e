import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import type { Command } from "commander";
import type { BanTerms } from "../../control/bans";
import { parseSpan } from "../../deployment/settings";
import { Failure, messageOf, UsageError } from "../../errors";
import { plural, printable } from "../../text";
import type { ListingOptions } from "../options";
import { dirOption } from "../options";
import { decisionJson, formatTime, toJson } from "../output";
import { author, warnUnlessPublished, withControl } from "../session";
import { actionOption, addList } from "./ban-list";

interface TermOptions extends ListingOptions {
  for: string;
  action: BanTerms["action"];
  reason?: string;
}

function termsOf({ for: length, action, reason }: TermOptions): BanTerms {
  return { duration: parseSpan(length, "--for"), action, reason, author: author() };
}

async function add(subject: string, options: TermOptions): Promise<void> {
  const terms = termsOf(options);
  const { ban } = await import("../../control/bans");
  const made = await withControl(options.dir, (control) => ban(control, subject, terms));
  const [decision] = made.decisions;
  const line = `${decision.subject}: ${decision.action} until ${formatTime(decision.until)}; reference ${decision.id}`;
  console.log(options.json ? toJson(decisionJson(decision), 2) : line);
  warnUnlessPublished(made);
}

async function importList(file: string, options: TermOptions): Promise<void> {
  const terms = termsOf(options);
  const list = await (file === "-" ? text(process.stdin) : readFile(file, "utf8")).catch((error: unknown) => {
    throw new UsageError(`Cannot read the list (${messageOf(error)}): check its path`);
  });
  const { importBans } = await import("../../control/import");
  const imported = await withControl(options.dir, (control) => importBans(control, list, terms));
  if (imported.header !== undefined)
    console.error(`Took the text up to line ${imported.header} for a header.`);
  console.log(options.json ? toJson(imported, 2) : `Imported ${plural(imported.banned, "subject")}.`);
  warnUnlessPublished(imported);
}

async function remove(subject: string, { dir, json }: ListingOptions): Promise<void> {
  const { lift } = await import("../../control/bans");
  const lifted = await withControl(dir, (control) => lift(control, subject, author()));
  if (lifted.decisions.length === 0)
    throw new Failure(
      `No decision is running on ${printable(subject)}: \`crawlbrake explain\` shows those around it`,
    );
  const lines = lifted.decisions.map((each) => `Lifted the ${each.action} of ${each.subject} (${each.flow})`);
  console.log(json ? toJson(lifted.decisions.map(decisionJson), 2) : lines.join("\n"));
  warnUnlessPublished(lifted);
}

function withTerms(command: Command): Command {
  return command
    .option("--for <time>", "how long, such as 10m, 12h or 7d", "30m")
    .addOption(actionOption("what gateways do").default("block"))
    .option("--reason <text>", "kept with the decision");
}

export function addBan(program: Command): void {
  const ban = program.command("ban").description("Make, lift and list decisions");
  withTerms(ban.command("add"))
    .description("Ban a subject on every gateway")
    .argument("<subject>", "an address, a range, session:VALUE, user:VALUE or FIELD:VALUE")
    .action(add);
  withTerms(ban.command("import"))
    .description("Ban every address and range of a list or CSV file")
    .argument("<file>", "or - for standard input")
    .action(importList);
  ban
    .command("remove")
    .description("Lift a subject's decisions, and those that follow from them")
    .argument("<subject>", "or a reference")
    .action(remove);
  addList(ban);
  for (const command of ban.commands) command.option("--json", "print JSON").addOption(dirOption());
}
