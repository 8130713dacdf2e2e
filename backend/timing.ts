import { setTimeout as sleep } from "node:timers/promises";

/** Waits, and gives true; or gives false as soon as `signal` is aborted. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<boolean> {
  return sleep(milliseconds, true, { signal }).catch(() => false);
}

/** Waits for `work`, but for no longer than this. */
export async function atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  const done = new AbortController();
  await Promise.race([work, pause(milliseconds, done.signal)]).finally(() => done.abort());
}

/** How often a backend looks in the database for what others have changed. */
export const FOLLOW_EVERY = 200;
