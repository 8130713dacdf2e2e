const SPACE = 32;
const TAB = 9;
const SEMICOLON = 59;

function isBlank(code: number): boolean {
  return code === SPACE || code === TAB;
}

function beginsCookie(header: string, at: number): boolean {
  let before = at - 1;
  while (before >= 0 && isBlank(header.charCodeAt(before))) before--;
  return before < 0 || header.charCodeAt(before) === SEMICOLON;
}

/** The value, as sent, of the first cookie that begins with `prefix`: its name and `=`. Empty if there is none. */
export function findCookie(header: string, prefix: string): string {
  let at = header.indexOf(prefix);
  while (at > 0 && !beginsCookie(header, at)) at = header.indexOf(prefix, at + 1);
  if (at < 0) return "";
  const end = header.indexOf(";", at);
  return header.substring(at + prefix.length, end < 0 ? header.length : end);
}
