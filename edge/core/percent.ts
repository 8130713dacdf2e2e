/** The value of a hexadecimal digit's character code, or -1. */
export function hexDigit(code: number): number {
  if (code >= 48 && code <= 57) return code - 48;
  if (code >= 97 && code <= 102) return code - 87;
  if (code >= 65 && code <= 70) return code - 55;
  return -1;
}

function hexAt(text: string, start: number, digits: number): number {
  if (start + digits > text.length) return -1;
  let value = 0;
  for (let index = start; index < start + digits; index++) {
    const digit = hexDigit(text.charCodeAt(index));
    if (digit < 0) return -1;
    value = value * 16 + digit;
  }
  return value;
}

function pushUtf8(bytes: number[], point: number): void {
  if (point >= 0x800) bytes.push(0xe0 | (point >>> 12), 0x80 | ((point >>> 6) & 63));
  else if (point >= 0x80) bytes.push(0xc0 | (point >>> 6));
  bytes.push(point < 0x80 ? point : 0x80 | (point & 63));
}

export const PERCENT = 37;
const LETTER_U = 117;
/** A call takes only so many arguments. */
const BYTES_AT_ONCE = 1000;

/** Decodes `%XX` and, when `unicode` is set, `%uXXXX` into bytes. A broken escape stays as it is. */
export function decodePercent(text: string, unicode: boolean): string {
  let at = text.indexOf("%");
  if (at < 0) return text;
  let decoded = text.substring(0, at);
  while (at < text.length) {
    const bytes: number[] = [];
    const end = Math.min(at + BYTES_AT_ONCE, text.length);
    while (at < end) {
      const code = text.charCodeAt(at);
      const wide = code === PERCENT && unicode && text.charCodeAt(at + 1) === LETTER_U;
      const value = code !== PERCENT ? -1 : wide ? hexAt(text, at + 2, 4) : hexAt(text, at + 1, 2);
      if (wide && value >= 0) pushUtf8(bytes, value);
      else bytes.push(value < 0 ? code : value);
      at += value < 0 ? 1 : wide ? 6 : 3;
    }
    decoded += String.fromCharCode(...bytes);
  }
  return decoded;
}
