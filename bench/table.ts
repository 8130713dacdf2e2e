/** One line of the benchmark table. Only figures from the same run may be compared. */
export interface Row {
  measure: string;
  result: string;
  /** What the same run measured for comparison, and the ratio to it. */
  baseline?: string;
  target?: string;
}

export function formatTable(rows: Row[]): string {
  const lines = [
    ["Measure", "Result", "Baseline", "Target"],
    ...rows.map((row) => [row.measure, row.result, row.baseline ?? "", row.target ?? ""]),
  ];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}

/** The CPU time, in seconds, that this process spends on `work`, in all its threads. */
export async function cpuSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export function whole(amount: number): string {
  return Math.round(amount).toLocaleString("en");
}
