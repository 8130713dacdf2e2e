import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Health } from "./health";

const WRITTEN_AT_ONCE = 1000;
const RETRY_AFTER = 250;

/** Writes items in order, behind the caller's back, and tries again until it works. */
export class WriteQueue<Item> {
  /** Those not yet written, oldest first. */
  readonly waiting: Item[] = [];
  private written = 0;
  private readonly watchers = new Set<{ count: number; resolve: () => void }>();
  private isClosed = false;

  constructor(
    private readonly health: Health,
    private readonly job: string,
    private readonly most: number,
    private readonly write: (items: Item[]) => Promise<void>,
  ) {}

  /** False if the item was dropped, because the most that may wait are waiting. */
  add(item: Item): boolean {
    if (this.waiting.length >= this.most) return false;
    if (this.waiting.push(item) === 1) void this.run();
    return true;
  }

  /** Resolves once all that wait now are written. */
  async caughtUp(): Promise<void> {
    const count = this.written + this.waiting.length;
    if (count > this.written) await new Promise<void>((resolve) => this.watchers.add({ count, resolve }));
  }

  close(): void {
    this.isClosed = true;
  }

  private async run(): Promise<void> {
    await nextTurn();
    do {
      const items = this.waiting.slice(0, WRITTEN_AT_ONCE);
      if (await this.health.attempt(this.job, () => this.write(items))) this.advance(items.length);
      else await sleep(RETRY_AFTER);
    } while (this.waiting.length > 0 && !this.isClosed);
  }

  private advance(count: number): void {
    this.waiting.splice(0, count);
    this.written += count;
    for (const watcher of this.watchers) {
      if (watcher.count > this.written) continue;
      this.watchers.delete(watcher);
      watcher.resolve();
    }
  }
}
