import { structuredPatch } from "diff";
import { useMemo } from "preact/hooks";

const TONES: Record<string, string> = { "+": "good", "-": "bad" };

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
        ...lines.map((line) => <div class={TONES[line[0]]}>{`${line[0]} ${line.slice(1)}`}</div>),
      ])}
    </div>
  );
}
