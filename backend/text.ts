/** Requests hold byte strings, one character for each byte, as the edge does. These convert at the borders. */
const NOT_ASCII = /[^\x00-\x7f]/;

export function toText(bytes: string): string {
  return NOT_ASCII.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes;
}

export function toBytes(text: string): string {
  return NOT_ASCII.test(text) ? Buffer.from(text).toString("latin1") : text;
}

/** A copy to keep. V8 lets a slice of a string hold on to the whole batch or chunk that it was cut from. */
export function detach(slice: string): string {
  return ` ${slice}`.slice(1);
}

/** Spells out control and direction characters, so that a visitor's text cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

const PLAIN_CELL = /^(?:\w[\w .:/~+-]*)?$/;

/** One CSV row. A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvRow(cells: readonly (string | number)[]): string {
  const quoted = cells.map((cell) => {
    if (typeof cell === "number") return String(cell);
    if (PLAIN_CELL.test(cell)) return `"${cell}"`;
    return `"${printable(cell)
      .replace(/^(?=\s*[=+\-@])/, "'")
      .replaceAll('"', '""')}"`;
  });
  return `${quoted.join(",")}\r\n`;
}

/** A whole number, as `toLocaleString("en")` gives it. That would first spend 13 ms on loading the locale. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}
