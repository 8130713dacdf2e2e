import { decodePercent } from "../../edge/core/percent";
import { toText } from "../text";

/** Names and values, in turn. Names are decoded; values are not, since few are ever read. */
export type Pairs = string[];

const NEEDS_DECODING = /[%+\x80-\xff]/;

/** A query's or form's bytes as text, with `+`, `%XX` and `%uXXXX` decoded. */
export function decodeComponent(bytes: string): string {
  if (!NEEDS_DECODING.test(bytes)) return bytes;
  const spaced = bytes.replaceAll("+", " ");
  // The built-in is several times as fast, but would turn %uXXXX into characters among the bytes.
  return toText(spaced.includes("%u") ? decodePercent(spaced, true) : unescape(spaced));
}

export function parsePairs(bytes: string): Pairs {
  const pairs: Pairs = [];
  for (const pair of bytes.split("&")) {
    const equals = pair.indexOf("=");
    if (equals > 0) pairs.push(decodeComponent(pair.slice(0, equals)), pair.slice(equals + 1));
  }
  return pairs;
}

function parseMultipart(body: string, contentType: string): Pairs {
  const boundary = /boundary="?([^";]+)/i.exec(contentType)?.[1];
  const parts = boundary === undefined ? [] : body.split(`--${boundary}`).slice(1, -1);
  if (parts.length === 0) throw new SyntaxError("no parts");
  return parts.flatMap((part) => {
    const headersEnd = part.indexOf("\r\n\r\n");
    const name = /[; ]name="?([^";\r]*)/i.exec(part.slice(0, headersEnd))?.[1];
    if (headersEnd < 0 || name === undefined) throw new SyntaxError("a part has no name");
    return [toText(name), escape(part.slice(headersEnd + 4, -2)).replaceAll("+", "%2B")];
  });
}

export function parseForm(body: string, contentType: string): Pairs {
  return /^multipart\//i.test(contentType) ? parseMultipart(body, contentType) : parsePairs(body);
}

export function valuesOf(pairs: Pairs, name: string): string[] {
  const values: string[] = [];
  for (let index = 0; index < pairs.length; index += 2) {
    if (pairs[index] === name) values.push(decodeComponent(pairs[index + 1]));
  }
  return values;
}
