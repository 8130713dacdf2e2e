/** The ways that logs spell time. Each sets an entry's `time`, to NaN if the text is none. */
import type { Entry } from "./entry";

export const LOCAL_TIME_LENGTH = "02/Jan/2027:08:00:31 +0000".length;

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const LOCAL = /^(\d\d)\/([A-Za-z]{3})\/(\d{4}):(\d\d:\d\d:\d\d) ([+-]\d{4})$/;
const ISO =
  /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?$/;
const EPOCH = /^\d{9,13}(?:\.\d+)?$/;
const LATEST = Date.UTC(9000, 0);

/** The days that successive lines name are nearly always the same. */
let lastDate = NaN;
let lastMidnight = NaN;

function midnight(year: number, month: number, day: number): number {
  const date = (year * 100 + month) * 100 + day;
  if (date !== lastDate) {
    const time = Date.UTC(year, month - 1, day);
    lastDate = date;
    lastMidnight = year >= 1970 && time < LATEST && new Date(time).getUTCMonth() === month - 1 ? time : NaN;
  }
  return lastMidnight;
}

/** ISO 8601, or nearly. A time with no zone is taken for UTC. */
export function setIsoTime(entry: Entry, text: string): void {
  const found = ISO.exec(text);
  if (found === null || Number(found[4]) > 23 || Number(found[5]) > 59 || Number(found[6]) > 60) {
    entry.time = NaN;
    return;
  }
  const [, year, month, day, hour, minute, second, fraction, sign, zoneHours = 0, zoneMinutes = 0] = found;
  const zone = (Number(zoneHours) * 60 + Number(zoneMinutes)) * (sign === "-" ? -1 : 1);
  const minutes = Number(hour) * 60 + Number(minute) - zone;
  entry.time =
    midnight(Number(year), Number(month), Number(day)) +
    (minutes * 60 + Number(second ?? 0)) * 1000 +
    (fraction === undefined ? 0 : Number(fraction.padEnd(3, "0").slice(0, 3)));
  entry.tick = second === undefined ? 60_000 : fraction === undefined ? 1000 : 1;
}

let lastLocal = "";
let lastLocalTime = NaN;

/** nginx's `$time_local`. */
export function setLocalTime(entry: Entry, text: string): void {
  if (text !== lastLocal) {
    const [, day, name = "", year, clock, zone] = LOCAL.exec(text) ?? [];
    const month = MONTHS.indexOf(name.toLowerCase()) + 1;
    setIsoTime(entry, `${year}-${month < 10 ? "0" : ""}${month}-${day}T${clock}${zone}`);
    lastLocal = text;
    lastLocalTime = entry.time;
  }
  entry.time = lastLocalTime;
  entry.tick = 1000;
}

/** Seconds since the epoch, as in `$msec`; or milliseconds, which no date in seconds is large enough to be. */
export function setEpochTime(entry: Entry, text: string): void {
  const value = EPOCH.test(text) ? Number(text) : NaN;
  entry.time = Math.round(value < 1e11 ? value * 1000 : value);
  entry.tick = 1;
}

/** For a field that people fill with any of the three. */
export function setAnyTime(entry: Entry, text: string): void {
  if (EPOCH.test(text)) setEpochTime(entry, text);
  else if (text.charAt(2) === "/") setLocalTime(entry, text);
  else setIsoTime(entry, text);
}
