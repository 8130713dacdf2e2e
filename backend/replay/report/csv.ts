import { csvRow } from "../../text";
import type { Report } from "./report";
import { iso, reasonOf } from "./words";

const HEADING = [
  "subject",
  "flow",
  "action",
  "at",
  "until",
  "enforced",
  "score",
  "requests",
  "bytes",
  "reason",
  "url",
  "user_agent",
];

/** A row for each decision, then one for each subject that a limit or a bot rule refused. */
export function* csvReport({ decisions, refused }: Report): Generator<string> {
  yield `${HEADING.join(",")}\r\n`;
  for (const decision of decisions) {
    const { subject, flow, action, at, until, enforced, score, requests, bytes, evidence } = decision;
    const { url = "", userAgent = "" } = evidence?.samples.at(-1) ?? {};
    const times = [iso(at), iso(until)];
    yield csvRow([
      subject,
      flow,
      action,
      ...times,
      String(enforced),
      score,
      requests,
      bytes,
      reasonOf(decision),
      url,
      userAgent,
    ]);
  }
  for (const { subject, flow, action, requests, bytes, reason } of refused)
    yield csvRow([subject, flow, action, "", "", "true", "", requests, bytes, reason, "", ""]);
}
