/** Formats that are spelt as nginx's `log_format` spells them. */
import { UsageError } from "../../errors";
import { toBytes } from "../../text";
import type { Format, Parser } from "./entry";
import { emptyEntry } from "./entry";
import { unescape } from "./escapes";

import { setterOf } from "./variables";

const VARIABLE = /\$(?:\{(\w+)\}|(\w+))/;
const DIRECTIVE = /^(?:log_format\s+\S+\s+)?(?:escape=\w+\s+)?/;
const STRING = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^\s;]+)/gs;
const QUOTED_STRINGS = /^(?:'(?:[^'\\]|\\.)*'\s*|"(?:[^"\\]|\\.)*"\s*)+;$|^(?:'(?:[^'\\]|\\.)*'\s*)+$/s;
const CONTROLS: Record<string, string> = { t: "\t", r: "\r", n: "\n" };

const NEEDED = {
  "the client: $remote_addr": ["remote_addr"],
  "the time: $time_local, $time_iso8601 or $msec": ["time_local", "time_iso8601", "msec"],
  "the request: $request, $request_uri or $uri": ["request", "request_uri", "uri"],
};

/** Values that hold the text which follows them end no sooner than this says. */
const SHORTEST: Record<string, (line: string, at: number) => number> = {
  time_local: () => "02/Jan/2027:08:00:31 +0000".length,
  time_iso8601: () => "2027-01-02T08:00:31Z".length,
  request: (line, at) => /^[A-Z]+ \S+ HTTP\/[\d.]+/.exec(line.slice(at))?.[0].length ?? 0,
};

interface Variable {
  name: string;
  /** The text up to the next variable. */
  after: string;
}

function split(template: string): { before: string; variables: Variable[] } {
  // `$is_args$args` only goes on with the path before it.
  const [before, ...rest] = template
    .replace(/\$(?:request_)?uri\$is_args\$args\b/, () => "$request_uri")
    .split(VARIABLE);
  const variables: Variable[] = [];
  for (let index = 0; index < rest.length; index += 3)
    variables.push({ name: (rest[index] as string | undefined) ?? rest[index + 1], after: rest[index + 2] });
  return { before, variables };
}

/** Where `mark`, which begins with a quote, next stands unescaped; or -1. */
function closingQuote(line: string, from: number, mark: string): number {
  for (let at = line.indexOf(mark, from); at >= 0; at = line.indexOf(mark, at + 1)) {
    let before = at - 1;
    while (line[before] === "\\") before--;
    if ((at - before) % 2 === 1) return at;
  }
  return -1;
}

function endOf({ name, after }: Variable, line: string, at: number): number {
  if (after.startsWith('"')) return closingQuote(line, at, after);
  let end = line.indexOf(after, at + (Object.hasOwn(SHORTEST, name) ? SHORTEST[name](line, at) : 0));
  // Lists, such as X-Forwarded-For and the upstream variables, have a space after each comma.
  while (after === " " && end > at && line[end - 1] === ",") end = line.indexOf(after, end + 1);
  return end;
}

/** Text after the last literal is let be, so a template may name only the first fields of its lines. */
export function templateParser(template: string): Parser {
  const { before, variables } = split(template);
  const setters = variables.map(({ name }) => setterOf(name));
  const last = variables.length - 1;

  return (line) => {
    if (!line.startsWith(before)) return undefined;
    const entry = emptyEntry();
    let at = before.length;
    for (let index = 0; index <= last; index++) {
      const variable = variables[index];
      const end = index === last && variable.after === "" ? line.length : endOf(variable, line, at);
      if (end < 0) return undefined;
      setters[index]?.(entry, unescape(line.slice(at, end)));
      at = end + variable.after.length;
    }
    return entry;
  };
}

/** The format itself, from a bare string, or from the strings or the whole directive as they stand in nginx.conf. */
function templateOf(written: string): string {
  const strings = written.trim().replace(DIRECTIVE, "");
  const isPasted = strings !== written.trim() || QUOTED_STRINGS.test(strings);
  const joined = isPasted
    ? Array.from(strings.matchAll(STRING), ([, single, double, bare]) => single ?? double ?? bare).join("")
    : strings;
  return toBytes(joined.replace(/\\([trn"'\\])/g, (_, letter: string) => CONTROLS[letter] ?? letter));
}

/** For `--log-format`. */
export function customFormat(written: string): Format {
  const template = templateOf(written);
  const { variables } = split(template);
  for (const [what, names] of Object.entries(NEEDED)) {
    if (!variables.some(({ name }) => names.includes(name)))
      throw new UsageError(
        `--log-format takes a log_format string from nginx.conf, in single quotes. This one lacks ${what}.`,
      );
  }
  const joined = variables.findIndex(
    ({ name, after }, index) =>
      after === "" && index + 1 < variables.length && setterOf(name) && setterOf(variables[index + 1].name),
  );
  if (joined >= 0) {
    const pair = `$${variables[joined].name} and $${variables[joined + 1].name}`;
    throw new UsageError(`--log-format has nothing between ${pair}, so they cannot be told apart.`);
  }
  return { name: "--log-format", parser: () => templateParser(template) };
}
