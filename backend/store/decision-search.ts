import { sql } from "kysely";
import { PART_JOINER } from "../../edge/core/subject";
import type { Decision } from "../decisions/decision";
import { BOTS } from "../decisions/decision";
import { UsageError } from "../errors";
import type { Database } from "./database";
import { slices } from "./database";
import type { StoredDecision } from "./decisions";
import { fromRow } from "./decisions";

export const STATES = ["active", "expired", "lifted", "all"] as const;

export interface DecisionFilter {
  /** All by default. */
  state?: (typeof STATES)[number];
  flow?: string;
  action?: Decision["action"];
  enforced?: boolean;
  /** Leaves out search engines' verified addresses, which are many and are no bans. */
  withoutVerifiedBots?: boolean;
  /** Bounds on when it was made: `since <= at < before`. */
  since?: number;
  before?: number;
  ids?: string[];
  /** How the subject begins, as it is stored. */
  subjectPrefix?: string;
  limit?: number;
  /** The `next` of the page before. */
  cursor?: string;
}

export interface DecisionPage {
  decisions: StoredDecision[];
  next?: string;
}

/** Up to this many matches are sorted. More are found sooner by going back through time. */
const MOST_SORTED = 2000;
const MOST_ON_SUBJECTS = 5000;
const AFTER_ALL_TEXT = "\u{10ffff}";

async function fewIdsUnder(db: Database, prefix: string): Promise<string[] | undefined> {
  const rows = await db
    .selectFrom("decisions")
    .select("id")
    .where("subject", ">=", prefix)
    .where("subject", "<", prefix + AFTER_ALL_TEXT)
    .limit(MOST_SORTED + 1)
    .execute();
  return rows.length > MOST_SORTED ? undefined : rows.map(({ id }) => id);
}

function parseCursor(cursor: string): { at: number; id: string } {
  const [, at, id] = /^(\d{1,16})-([0-9a-f]{16})$/.exec(cursor) ?? [];
  if (id === undefined) throw new UsageError("That is no cursor: give the one that the last page ended with");
  return { at: Number(at), id };
}

/** Newest first, without evidence. */
export async function findDecisions(db: Database, filter: DecisionFilter): Promise<DecisionPage> {
  const { state, flow, action, enforced, since, before, subjectPrefix, cursor, limit = 100 } = filter;
  const ids = filter.ids ?? (subjectPrefix ? await fewIdsUnder(db, subjectPrefix) : undefined);
  if (ids?.length === 0) return { decisions: [] };
  let query = db.selectFrom("decisions").selectAll();
  if (ids) query = query.where("id", "in", ids);
  if (subjectPrefix) query = query.where(sql`instr(subject, ${subjectPrefix})`, "=", 1);
  if (state === "lifted") query = query.where("lifted_at", "is not", null);
  if (state === "active" || state === "expired")
    query = query.where("lifted_at", "is", null).where("until", state === "active" ? ">" : "<=", Date.now());
  if (flow !== undefined) query = query.where("flow", "=", flow);
  if (action !== undefined) query = query.where("action", "=", action);
  if (enforced !== undefined) query = query.where("enforced", "=", enforced ? 1 : 0);
  if (filter.withoutVerifiedBots)
    query = query.where((row) => row("flow", "!=", BOTS).or("action", "!=", "allow"));
  if (since !== undefined) query = query.where("at", ">=", since);
  if (before !== undefined) query = query.where("at", "<", before);
  if (cursor !== undefined) {
    const { at, id } = parseCursor(cursor);
    query = query.where("at", "<=", at).where((row) => row("at", "<", at).or("id", "<", id));
  }
  const rows = await query
    .orderBy("at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { decisions: rows.slice(0, limit).map(fromRow), next: last && `${last.at}-${last.id}` };
}

/** The decisions on these subjects, and on those that go on from one with further parts. Newest first. */
export async function decisionsOn(
  db: Database,
  subjects: string[],
  endingAfter = 0,
): Promise<StoredDecision[]> {
  const found = new Map<string, StoredDecision>();
  for (const slice of slices(subjects, 100)) {
    const rows = await db
      .selectFrom("decisions")
      .selectAll()
      .where((row) =>
        row.or(slice.map((each) => row.between("subject", each, each + PART_JOINER + AFTER_ALL_TEXT))),
      )
      .where("until", ">", endingAfter)
      .limit(MOST_ON_SUBJECTS)
      .execute();
    for (const row of rows) found.set(row.id, fromRow(row));
  }
  return [...found.values()].sort((left, right) => right.at - left.at);
}

export async function decisionsCausedBy(db: Database, ids: string[]): Promise<StoredDecision[]> {
  const found: StoredDecision[] = [];
  for (const slice of slices(ids)) {
    const rows = await db.selectFrom("decisions").selectAll().where("cause", "in", slice).execute();
    for (const row of rows) found.push(fromRow(row));
  }
  return found;
}
