import { diffWordsWithSpace, structuredPatch } from "diff";
import { useMemo } from "preact/hooks";

const TONES: Record<string, string> = { "+": "good", "-": "bad" };

/** Where one line replaces another, the words that differ are marked. */
function wordsOf(lines: string[], index: number) {
  const [sign, text] = [lines[index][0], lines[index].slice(1)];
  const other = lines[sign === "-" ? index + 1 : index - 1] ?? "";
  if (sign + other[0] !== "-+" && sign + other[0] !== "+-") return text;
  const parts = diffWordsWithSpace(other.slice(1), text, { maxEditLength: 12 });
  return (
    parts?.map(({ added, removed, value }) => !removed && (added ? <mark>{value}</mark> : value)) ?? text
  );
}

export function Diff({ before, after }: { before: string; after: string }) {
  const { hunks } = useMemo(
    () => structuredPatch("", "", before, after, "", "", { context: 2, stripTrailingCr: true }),
    [before, after],
  );
  if (hunks.length === 0) return <p class="muted">No line differs.</p>;
  return (
    <div class="diff" role="group" aria-label="Changed lines" tabIndex={0}>
      {hunks.flatMap(({ newStart, lines }) => [
        <div class="place">Line {newStart}</div>,
        ...lines.map(([sign], index) => (
          <div class={TONES[sign]}>
            {sign} {wordsOf(lines, index)}
          </div>
        )),
      ])}
    </div>
  );
}
