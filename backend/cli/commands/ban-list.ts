import type { Command } from "commander";
import { Option } from "commander";
import type { Control } from "../../control/control";
import type { DecisionQuery } from "../../control/decisions";
import { stateOf } from "../../decisions/decision";
import type { StoredDecision } from "../../store/decisions";
import type { ListingOptions } from "../options";
import { wholeNumber } from "../options";
import { decisionJson, formatColumns, formatTime, toJson, write } from "../output";
import { withControl } from "../session";

interface ListOptions extends ListingOptions, Pick<DecisionQuery, "state" | "flow" | "action"> {
  limit?: number;
}

const TABLE_ROWS = 100;
const JSON_ROWS = 10_000;
const PAGE = 2000;

export function actionOption(description: string): Option {
  return new Option("--action <action>", description).choices(["block", "challenge", "tag", "allow"]);
}

async function* pages(
  control: Control,
  query: DecisionQuery,
  most: number,
): AsyncGenerator<StoredDecision[]> {
  const { listDecisions } = await import("../../control/decisions");
  let cursor: string | undefined;
  for (let left = most; left > 0; left -= PAGE) {
    const page = await listDecisions(control, { ...query, cursor, limit: Math.min(left, PAGE) });
    if (page.decisions.length > 0) yield page.decisions;
    cursor = page.next;
    if (cursor === undefined) return;
  }
  console.error(`These are the newest ${most.toLocaleString("en")}. Raise --limit for more.`);
}

function jsonRows(decisions: StoredDecision[], isFirst: boolean): string {
  return (isFirst ? "[\n" : ",\n") + decisions.map((each) => toJson(decisionJson(each))).join(",\n");
}

function tableRows(decisions: StoredDecision[], isFirst: boolean): string {
  const rows = decisions.map((each) => {
    const { subject, action, flow, at, until, id } = each;
    return [subject, action, flow, stateOf(each), formatTime(at), formatTime(until), id];
  });
  const header = ["SUBJECT", "ACTION", "FLOW", "STATE", "FROM", "UNTIL", "REFERENCE"];
  return `${formatColumns(isFirst ? [header, ...rows] : rows)}\n`;
}

async function list(search: string | undefined, { dir, json, limit, ...filter }: ListOptions): Promise<void> {
  const query = {
    ...filter,
    search,
    withoutVerifiedBots: (search ?? filter.flow ?? filter.action) === undefined,
  };
  await withControl(dir, async (control) => {
    let isFirst = true;
    for await (const page of pages(control, query, limit ?? (json ? JSON_ROWS : TABLE_ROWS))) {
      await write(json ? jsonRows(page, isFirst) : tableRows(page, isFirst));
      isFirst = false;
    }
    if (json) console.log(isFirst ? "[]" : "\n]");
    else if (isFirst) console.error("There are no such decisions.");
  });
}

export function addList(ban: Command): void {
  const states = ["active", "expired", "lifted", "all"];
  ban
    .command("list")
    .description("List decisions, newest first")
    .argument("[search]", "a subject, how one begins, or a reference")
    .addOption(new Option("--state <state>", "only those in this state").choices(states).default("active"))
    .option("--flow <name>", 'only those of this flow, or "manual"')
    .addOption(actionOption("only those with this action"))
    .option("--limit <count>", `(default: ${TABLE_ROWS}, or ${JSON_ROWS} with --json)`, wholeNumber)
    .action(list);
}
