import { parseObject, textOf } from "./json";

/** What a log shipper puts around a line. */
export interface Wrapper {
  name: string;
  /** Undefined when the line is not so wrapped. */
  unwrap: (line: string) => string | undefined;
}

const STAMP = String.raw`\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)`;
const CLASSIC_SYSLOG = String.raw`(?:<\d+>)?(?:[A-Z][a-z]{2} +\d+ [\d:.]+|${STAMP}) (?:\S+ )?[^\s:]+: +`;
const STRUCTURED_SYSLOG = String.raw`(?:\d+ )?<\d+>1 (?:\S+ ){5}(?:-|(?:\[(?:[^\]\\]|\\.){0,999}\])+) (?:\xef\xbb\xbf)? ?`;

function prefixed(name: string, prefix: string): Wrapper {
  const pattern = new RegExp(prefix, "y");
  return {
    name,
    unwrap(line) {
      pattern.lastIndex = 0;
      return pattern.test(line) ? line.slice(pattern.lastIndex) : undefined;
    },
  };
}

export const WRAPPERS: Wrapper[] = [
  { name: "", unwrap: (line) => line },
  prefixed("syslog", `${CLASSIC_SYSLOG}|${STRUCTURED_SYSLOG}`),
  prefixed("a container runtime's log", `${STAMP} std(?:out|err) F `),
  { name: "Docker's json-file", unwrap: (line) => textOf(parseObject(line)?.log).trimEnd() || undefined },
  prefixed("docker logs", String.raw`[\w.-]+ +\| (?:${STAMP} )?|${STAMP} `),
  prefixed("a prefix", String.raw`[^"{]{1,200}(?=\{\s*")`),
];
