import { UsageError } from "../errors";
import { parseSubject } from "../prepare/subjects";
import type { BanTerms } from "./bans";
import { banAll } from "./bans";
import type { Control } from "./control";

export interface Imported {
  banned: number;
  /** The line that was taken for a table's header. */
  header?: number;
  published: boolean;
}

const FAULTS_SHOWN = 5;
const COMMENT = /^(?:#|;|\/\/)/;
const SEPARATORS = /[\s,;|"']+/;

/** A line's first cell, or the first that is an address where a table has other columns before it. */
function subjectIn(line: string, control: Control): string | undefined {
  const cells = line.replace(/\s#.*/, "").split(SEPARATORS, 50).filter(Boolean);
  for (const cell of cells) {
    if (!/[.:]/.test(cell)) continue;
    try {
      const subject = parseSubject(cell, control.hash, []);
      if (/^(?:ip|network|session|user):/.test(subject) && !subject.endsWith("/0")) return subject;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
    }
  }
  return undefined;
}

/** Bans each address or range of a list or table, one to a line. If any line is bad, it bans no one. */
export async function importBans(control: Control, text: string, terms: BanTerms): Promise<Imported> {
  if (text.includes("\0")) throw new UsageError("The list is UTF-16, or not text at all: save it as UTF-8");
  const subjects = new Set<string>();
  const faults: number[] = [];
  let header: number | undefined;
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = written.trim();
    if (!/[^\s,;"]/.test(line) || COMMENT.test(line)) continue;
    const subject = subjectIn(line, control);
    if (subject !== undefined) subjects.add(subject);
    else if (subjects.size === 0 && !/\d[.:]\d*[.:]/.test(line)) header = index + 1;
    else faults.push(index + 1);
  }
  if (faults.length > 0) {
    const more = faults.length > FAULTS_SHOWN ? ` and ${faults.length - FAULTS_SHOWN} more` : "";
    throw new UsageError(
      `No one was banned, as there is no address or range on line ${faults.slice(0, FAULTS_SHOWN).join(", ")}${more}: ` +
        "mend each, or put # before it",
    );
  }
  if (subjects.size === 0)
    throw new UsageError("The list has no address: put one address or range on each line");
  const published = await banAll(control, [...subjects].sort(), terms);
  return { banned: subjects.size, header, published };
}
