import type { Document, ErrorCode } from "yaml";
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { messageOf, UsageError } from "../errors";
import { printable } from "../text";
import { faultsOf, noteKnownKeys } from "./faults";
import { repeatedNames, vocabularyOf } from "./names";
import type { Policy } from "./policy";
import { compilePolicy } from "./policy";
import { policySchema } from "./schema";

export const LARGEST_POLICY = 1024 * 1024;

export interface Problem {
  line: number;
  column: number;
  /** Such as `flows.0.rules.2.above`; empty for a fault of the YAML itself. */
  path: string;
  message: string;
  fix: string;
}

export class PolicyError extends UsageError {
  constructor(
    readonly problems: Problem[],
    source: string,
  ) {
    super(
      problems
        .map(({ line, column, message, fix }) => printable(`${source}:${line}:${column}: ${message} ${fix}`))
        .join("\n"),
    );
  }
}

const SYNTAX_FIXES: Partial<Record<ErrorCode, string>> = {
  DUPLICATE_KEY: "Remove or rename one of the two.",
  BAD_DQ_ESCAPE: "Put a pattern in single quotes, where \\ stands for itself.",
  MULTIPLE_DOCS: 'Remove the second "---".',
};

/** What editors and web pages slip into a file. YAML's own complaint is often far from it, in place and in words. */
const SLIPS: [RegExp, message: string, fix: string][] = [
  [/(?<=^ *)\t/m, "This line is indented with a tab.", "Indent with spaces."],
  [/[\u00a0\u3000]/, "This is a no-break or full-width space.", "Replace it with a plain one."],
  [/\uff1a/, "This is a full-width colon.", 'Replace it with ": ".'],
  [/^```/m, "This is a Markdown fence.", "Remove the lines that begin with ```."],
];

/** Where the deepest part of `path` that exists begins. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

/** Reads a policy's YAML, or throws a `PolicyError` that lists all that is wrong. `source` names it in messages. */
export function loadPolicy(text: string, source = "policy"): Policy {
  const refuse = (message: string, fix: string): never => {
    throw new PolicyError([{ line: 1, column: 1, path: "", message, fix }], source);
  };
  if (text.length > LARGEST_POLICY) refuse("The policy is larger than 1 MiB.", "Is this the right file?");
  if (text.includes("\0")) refuse("This is UTF-16, or not text at all.", "Save the policy as UTF-8.");

  const lines = new LineCounter();
  const at = (offset: number) => ({ line: lines.linePos(offset).line, column: lines.linePos(offset).col });
  const document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    logLevel: "error",
  });
  if (document.errors.length > 0) {
    const slips = SLIPS.flatMap(([pattern, message, fix]) => {
      const offset = text.replace(/(?<=^|\s)#.*/g, (comment) => " ".repeat(comment.length)).search(pattern);
      return offset < 0 ? [] : [{ ...at(offset), path: "", message, fix }];
    });
    const problems = document.errors.slice(0, 20).map(({ pos, code, message }) => ({
      ...at(pos[0]),
      path: "",
      message: `This is not valid YAML: ${message}.`,
      fix:
        SYNTAX_FIXES[code] ?? "Check the indentation, and put quotes around a value that holds : # [ { or *.",
    }));
    throw new PolicyError([...slips, ...problems], source);
  }

  let content: unknown;
  try {
    content = JSON.parse(JSON.stringify(document.toJS() ?? {}));
  } catch (error) {
    refuse(
      `Its aliases cannot be followed: ${messageOf(error).split("\n")[0]}.`,
      "Put quotes around a value that begins with *.",
    );
  }
  const result = policySchema(vocabularyOf(content)).safeParse(content, { error: noteKnownKeys });
  const faults = [...faultsOf(result.error?.issues ?? [], content), ...repeatedNames(content)];
  if (result.success && faults.length === 0) return compilePolicy(result.data);
  const problems = faults.map((fault) => ({
    ...at(offsetOf(document, fault.path)),
    ...fault,
    path: fault.path.join("."),
  }));
  throw new PolicyError(
    problems.sort((left, right) => left.line - right.line),
    source,
  );
}
