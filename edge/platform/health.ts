import { emptyCounters } from "../core/batch";

/** This worker's totals, which every batch carries. */
export const counters = emptyCounters();

const QUIET_SECONDS = 30;
const quietUntil: Record<string, number | undefined> = {};

/** Logs a problem, and then keeps quiet about that topic for a while. */
export function warn(topic: string, detail: string): void {
  if (ngx.now() < (quietUntil[topic] ?? 0)) return;
  quietUntil[topic] = ngx.now() + QUIET_SECONDS;
  ngx.log(ngx.ERR, "crawlbrake: ", topic, ": ", detail);
}

export function reportError(cause: unknown): void {
  counters.errors++;
  warn("error", tostring(cause));
}

/** Runs `task`, and turns an error in it into a count and a log line. */
export function safely(task: (this: void) => void): void {
  const [succeeded, cause] = pcall(task);
  if (!succeeded) reportError(cause);
}
