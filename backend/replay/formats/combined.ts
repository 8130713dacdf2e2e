/** The common and combined formats, with or without a host name before them and further fields after. */
import { isAddress, withoutPort } from "./addresses";
import type { Entry, Format } from "./entry";
import { emptyEntry, sent, setRequestLine } from "./entry";
import { closingQuote, unescape } from "./escapes";
import { LOCAL_TIME_LENGTH, setLocalTime } from "./times";

const HOST_FIRST = /^([\w.*-]+(?::\d+)?|\[[\da-f:]+\](?::\d+)?) (\S+) - /i;
const STATUS_AND_BYTES = / (\d{3}|-) (\d+|-)(?= |$)/y;

function setClient(entry: Entry, line: string): void {
  const space = line.indexOf(" ");
  const hostFirst = line.startsWith("- ", space + 1) ? null : HOST_FIRST.exec(line);
  if (hostFirst !== null && isAddress(hostFirst[2])) [, entry.host, entry.address] = hostFirst;
  else entry.address = line.slice(0, space);
}

/** nginx's `main` format has X-Forwarded-For after the user agent. Others have a host name or a time there. */
function setForwardedFor(entry: Entry, value: string): void {
  if (value === "-" || isAddress(withoutPort(value.slice(value.lastIndexOf(",") + 1).trim())))
    entry.forwardedFor = sent(value);
}

/** Reads the quoted fields from `at` on. False when one is cut short. */
function setHeaders(entry: Entry, line: string, at: number): boolean {
  for (let field = 0; field < 3 && line.startsWith(' "', at); field++) {
    const end = closingQuote(line, at + 2);
    if (end < 0) return false;
    const value = line.slice(at + 2, end);
    if (field === 0) entry.referer = sent(value);
    else if (field === 1) entry.userAgent = sent(value);
    else setForwardedFor(entry, value);
    at = end + 1;
  }
  return at === line.length || line.startsWith(" ", at);
}

function parse(line: string): Entry | undefined {
  // The user name may hold spaces and brackets, but never a bare quote.
  const timeEnd = line.indexOf('] "');
  const requestEnd = timeEnd > LOCAL_TIME_LENGTH ? closingQuote(line, timeEnd + 3) : -1;
  if (requestEnd < 0) return undefined;
  STATUS_AND_BYTES.lastIndex = requestEnd + 1;
  const answer = STATUS_AND_BYTES.exec(line);
  const entry = emptyEntry();
  if (answer === null || !setHeaders(entry, line, STATUS_AND_BYTES.lastIndex)) return undefined;

  setClient(entry, line);
  setLocalTime(entry, line, timeEnd - LOCAL_TIME_LENGTH);
  setRequestLine(entry, line.slice(timeEnd + 3, requestEnd));
  entry.status = Number(answer[1]) || 0;
  entry.bytes = Number(answer[2]) || 0;
  if (line.includes("\\")) {
    entry.url &&= unescape(entry.url);
    entry.referer &&= unescape(entry.referer);
    entry.userAgent &&= unescape(entry.userAgent);
  }
  return entry;
}

export const combined: Format = { name: "combined", parser: () => parse };
