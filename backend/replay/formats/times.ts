/** The ways that logs spell time. Each sets an entry's `time`, to NaN if the text is none. */
import type { Entry } from "./entry";

/** nginx's `$time_local`. */
export const LOCAL_TIME = String.raw`(\d\d/[A-Za-z]{3}/\d{4}):((?:[01]\d|2[0-3]):[0-5]\d:[0-6]\d) ([+-]\d{4})`;

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const LOCAL = new RegExp(`^${LOCAL_TIME}$`);
const ISO =
  /^\d{4}[-/]\d\d[-/]\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d(:[0-6]\d)?(?:[.,](\d{1,9}))? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$/;
const EPOCH = /^\d{9,13}(?:\.\d+)?$/;

function twoDigits(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}

function midnight(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month, day);
  return year >= 1970 && new Date(time).getUTCMonth() === month ? time : NaN;
}

/** Successive lines nearly always name the same day. */
function rememberingLast(read: (text: string) => number): (text: string) => number {
  const last = { text: "", time: NaN };
  return (text) => {
    if (text !== last.text) {
      last.text = text;
      last.time = read(text);
    }
    return last.time;
  };
}

const isoDay = rememberingLast((date) =>
  midnight(Number(date.slice(0, 4)), twoDigits(date, 5) - 1, twoDigits(date, 8)),
);
const localDay = rememberingLast((date) =>
  midnight(Number(date.slice(7)), MONTHS.indexOf(date.slice(3, 6).toLowerCase()), twoDigits(date, 0)),
);

/** ISO 8601, or nearly. A time with no zone is taken for UTC. */
export function setIsoTime(entry: Entry, text: string): void {
  const found = ISO.exec(text);
  entry.time = NaN;
  if (found === null) return;
  const { 1: seconds, 2: fraction, 3: zoneHours, 4: zoneMinutes } = found as (string | undefined)[];
  const zone = zoneHours ? twoDigits(zoneHours, 1) * 60 + (zoneMinutes ? twoDigits(zoneMinutes, 0) : 0) : 0;
  const minutes =
    twoDigits(text, 11) * 60 + twoDigits(text, 14) + (zoneHours?.startsWith("-") ? zone : -zone);
  const milliseconds = fraction ? Number(fraction.padEnd(3, "0").slice(0, 3)) : 0;
  entry.time =
    isoDay(text.slice(0, 10)) + (minutes * 60 + (seconds ? twoDigits(seconds, 1) : 0)) * 1000 + milliseconds;
  entry.tick = fraction ? 1 : seconds ? 1000 : 60_000;
}

/** For the three groups of `LOCAL_TIME`. */
export function localTime(date: string, clock: string, zone: string): number {
  const offset = twoDigits(zone, 1) * 60 + twoDigits(zone, 3);
  const minutes = twoDigits(clock, 0) * 60 + twoDigits(clock, 3) + (zone[0] === "-" ? offset : -offset);
  return localDay(date) + (minutes * 60 + twoDigits(clock, 6)) * 1000;
}

function setLocalTime(entry: Entry, text: string): void {
  const found = LOCAL.exec(text);
  entry.time = found === null ? NaN : localTime(found[1], found[2], found[3]);
  entry.tick = 1000;
}

/** Seconds since the epoch, as in `$msec`; or milliseconds, which no date in seconds is large enough to be. */
function setEpochTime(entry: Entry, text: string): void {
  const value = Number(text);
  entry.time = Math.round(value < 1e11 ? value * 1000 : value);
  entry.tick = 1;
}

/** For a field that people fill with any of the three. */
export function setAnyTime(entry: Entry, text: string): void {
  if (text.charAt(2) === "/") setLocalTime(entry, text);
  else if (EPOCH.test(text)) setEpochTime(entry, text);
  else setIsoTime(entry, text);
}
