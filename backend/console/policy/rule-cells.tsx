import { useEffect, useState } from "preact/hooks";
import { compact, sum } from "../format";
import { Spark } from "../kit/bars";
import { Chart } from "../kit/chart";
import { Dialog, useDialog } from "../kit/dialog";
import { useCanChange } from "../session";
import type { Rule } from "./content";
import { typed, untyped } from "./content";

/** A value that is changed in place. One that the policy refuses springs back. */
export function Amount({
  label,
  value,
  onChange,
}: {
  label: string;
  value: unknown;
  onChange: (value: unknown) => Promise<boolean>;
}) {
  const [text, setText] = useState(typed(value));
  useEffect(() => setText(typed(value)), [value]);
  async function commit(written: string): Promise<void> {
    if (!(await onChange(untyped(written) ?? null))) setText(typed(value));
  }
  return (
    <input
      class="short"
      aria-label={label}
      value={text}
      disabled={!useCanChange()}
      onInput={({ currentTarget }) => setText(currentTarget.value)}
      onChange={({ currentTarget }) => commit(currentTarget.value)}
    />
  );
}

/** A rule's hits over time, which open into a chart. */
export function Hits({ rule, times, values }: { rule: Rule; times: number[]; values: number[] }) {
  const [dialog, open] = useDialog();
  const label = `Hits of ${rule.name} over time`;
  const colour = rule.enabled === false ? "line-strong" : "challenge";
  const enlarge = () =>
    open((close) => (
      <Dialog title={label} onClose={close} isWide>
        <Chart label={label} times={times} series={[{ label: "Requests at which it hit", colour, values }]} />
      </Dialog>
    ));
  return (
    <>
      <button class="quiet" disabled={times.length === 0} onClick={enlarge}>
        <Spark values={values} colour={colour} label={label} />
        {compact(sum(values))}
      </button>
      {dialog}
    </>
  );
}
