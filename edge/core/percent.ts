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

function utf8(point: number): string {
  if (point < 0x80) return String.fromCharCode(point);
  const last = 0x80 | (point & 63);
  if (point < 0x800) return String.fromCharCode(0xc0 | (point >>> 6), last);
  return String.fromCharCode(0xe0 | (point >>> 12), 0x80 | ((point >>> 6) & 63), last);
}

/** Decodes `%XX` and, when `unicode` is set, `%uXXXX` into bytes. A broken escape stays as it is. */
export function decodePercent(text: string, unicode: boolean): string {
  let at = text.indexOf("%");
  if (at < 0) return text;
  const parts: string[] = [];
  let copied = 0;
  while (at >= 0) {
    const wide = unicode && text.charCodeAt(at + 1) === 117;
    const value = wide ? hexAt(text, at + 2, 4) : hexAt(text, at + 1, 2);
    if (value >= 0) {
      if (at > copied) parts.push(text.substring(copied, at));
      parts.push(wide ? utf8(value) : String.fromCharCode(value));
      copied = at + (wide ? 6 : 3);
    }
    at = text.indexOf("%", at + 1);
  }
  parts.push(text.substring(copied));
  return parts.join("");
}
