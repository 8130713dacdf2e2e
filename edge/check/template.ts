/**
 * A reply's body, in parts that nginx joins. Lua must not: it hashes only a few bytes of a string, so long
 * ones that differ in a reference alone would all collide, and each would take longer to make than the last.
 */
export interface Template {
  parts: string[];
  slots: { at: number; mark: Mark }[];
  fixedBytes: number;
}

export type Mark = "reference" | "puzzle" | "nonce";

const MARKS: Mark[] = ["reference", "puzzle", "nonce"];

/** `{{reference}}` and the like in `text` are its slots. */
export function parseTemplate(text: string): Template {
  const template: Template = { parts: [], slots: [], fixedBytes: 0 };
  for (const [index, piece] of text.split("{{").entries()) {
    const mark = index === 0 ? undefined : MARKS.find((each) => piece.startsWith(`${each}}}`));
    if (mark !== undefined) template.slots.push({ at: template.parts.push("") - 1, mark });
    const fixed = mark !== undefined ? piece.substring(mark.length + 2) : index === 0 ? piece : `{{${piece}`;
    template.parts.push(fixed);
    template.fixedBytes += fixed.length;
  }
  return template;
}

/** Fills the template's slots, and gives its length. */
export function fill(template: Template, values: Record<Mark, string>): number {
  let length = template.fixedBytes;
  for (const { at, mark } of template.slots) {
    template.parts[at] = values[mark];
    length += values[mark].length;
  }
  return length;
}
