/** What the benchmarks of a running backend share. */
import { readFileSync } from "node:fs";
import { Site } from "../test/support/site";
import type { SiteOptions } from "../test/support/site";

const TICKS_A_SECOND = 100;

export const AIRLINE = readFileSync(new URL("../test/fixtures/airline.yaml", import.meta.url), "utf8");

export async function withSite<Result>(
  options: SiteOptions,
  work: (site: Site) => Promise<Result>,
): Promise<Result> {
  const site = new Site();
  try {
    return await work(await site.init(options));
  } finally {
    await site.stop();
  }
}

/** The CPU time that another process has used, in all its threads. */
export function cpuSecondsOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
}

export function peakMegabytesOf(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
}
