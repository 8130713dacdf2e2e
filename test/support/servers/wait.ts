import { setTimeout as sleep } from "node:timers/promises";

/** Calls `probe` until it gives something truthy without throwing, and gives that. */
export async function waitFor<T>(probe: () => T | Promise<T>, timeout = 20_000) {
  const deadline = Date.now() + timeout;
  let cause: unknown;
  while (Date.now() < deadline) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    await sleep(10);
  }
  throw new Error(`Waited ${timeout} ms for ${probe.toString()}`, { cause });
}
