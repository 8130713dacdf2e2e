const compactFormat = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const momentFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });
const SPANS = { year: 31_536_000_000, day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1000 };

export function sum(amounts: number[]): number {
  return amounts.reduce((all, amount) => all + amount, 0);
}

export function whole(amount: number): string {
  return Math.round(amount).toLocaleString("en");
}

export function compact(amount: number): string {
  return amount < 10_000 && Number.isInteger(amount) ? whole(amount) : compactFormat.format(amount);
}

export function percent(part: number, all = 1): string {
  if (all === 0) return "–";
  const share = (100 * part) / all;
  return `${Number(share.toFixed(share < 10 ? 1 : 0))}%`;
}

export function bytes(amount: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, amount)) / 3));
  return `${Number((amount / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

export function plural(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A length of time, rounded to its largest unit. */
export function span(milliseconds: number): string {
  if (milliseconds < 1000) return `${Number(milliseconds.toPrecision(3))} ms`;
  const [unit, size] = Object.entries(SPANS).find(([, each]) => milliseconds >= each * 0.995)!;
  return plural(Math.round(milliseconds / size), unit);
}

export function relative(time: number | string): string {
  const ahead = new Date(time).getTime() - Date.now();
  if (Math.abs(ahead) < 2000) return "just now";
  return ahead > 0 ? `in ${span(ahead)}` : `${span(-ahead)} ago`;
}

export function moment(time: number | string): string {
  return momentFormat.format(new Date(time));
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `roundTrip` gives "round trip". */
export function spaced(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
