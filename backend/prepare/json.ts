import { query } from "jsonpath-rfc9535";
import parse from "jsonpath-rfc9535/parser";

export type Json = Parameters<typeof query>[0];

/** Finds a JSONPath's values in a parsed document. Throws when the document nests too deeply for the path. */
export type JsonReader = (document: Json) => string[];

const DEEPEST = 32;
const EVERY = Symbol("every member");
type Step = string | number | typeof EVERY;

export function jsonPathFault(path: string): boolean {
  try {
    parse(path);
    return false;
  } catch {
    return true;
  }
}

/** The path as plain steps, unless it has filters, slices or descent, which are left to the library. */
function plainSteps(path: string): Step[] | undefined {
  const steps = parse(path).segments.map(({ type, node }): Step | undefined => {
    if (type !== "ChildSegment" || (node.type === "BracketedSelection" && node.selectors.length > 1))
      return undefined;
    const selector = node.type === "BracketedSelection" ? node.selectors[0] : node;
    if (selector.type === "WildcardSelector") return EVERY;
    return selector.type === "SliceSelector" || selector.type === "FilterSelector"
      ? undefined
      : selector.value;
  });
  return steps.every((step) => step !== undefined) ? steps : undefined;
}

function checkDepth(node: Json, depth: number): void {
  if (typeof node !== "object" || node === null) return;
  if (depth > DEEPEST) throw new RangeError("nested too deeply");
  for (const child of Object.values(node)) checkDepth(child, depth + 1);
}

function addValue(node: Json, values: string[]): void {
  if (node === null) return;
  if (typeof node !== "object") return void values.push(String(node));
  checkDepth(node, 1);
  if (Array.isArray(node)) for (const item of node) addValue(item, values);
  else values.push(JSON.stringify(node));
}

function walk(node: Json, steps: Step[], index: number, values: string[]): void {
  if (index === steps.length) return addValue(node, values);
  if (typeof node !== "object" || node === null) return;
  const step = steps[index];
  if (step === EVERY) for (const child of Object.values(node)) walk(child, steps, index + 1, values);
  else if (Array.isArray(node))
    walk((typeof step === "number" ? node.at(step) : null) ?? null, steps, index + 1, values);
  else if (typeof step === "string" && Object.hasOwn(node, step)) walk(node[step], steps, index + 1, values);
}

export function jsonReader(path: string): JsonReader {
  const steps = plainSteps(path);
  return (document) => {
    const values: string[] = [];
    if (steps !== undefined) walk(document, steps, 0, values);
    else {
      checkDepth(document, 1);
      for (const node of query(document, path)) addValue(node, values);
    }
    return values;
  };
}
