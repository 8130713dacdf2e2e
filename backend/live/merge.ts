export interface Merged {
  source: number;
  time: number;
  bytes: number;
  /** Until when it may wait for earlier items from other sources. */
  deadline: number;
}

/** Merges sources by time, each of which is in order. An item waits only while some source has nothing to show. */
export class Merge<Item extends Merged> {
  private readonly queues = new Map<number, Item[]>();
  private bytes = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly sources: number,
    private readonly mostBytes: number,
    private readonly release: (item: Item) => void,
  ) {}

  add(item: Item): void {
    const queue = this.queues.get(item.source);
    if (queue === undefined) this.queues.set(item.source, [item]);
    else queue.push(item);
    this.bytes += item.bytes;
    this.releaseUntil(this.sources === 1 ? Infinity : -Infinity);
  }

  /** The first item that each source has waiting. */
  heads(): Item[] {
    return Array.from(this.queues.values(), ([head]) => head);
  }

  /** Releases all that waits. */
  flush(): void {
    this.releaseUntil(Infinity);
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private releaseUntil(now: number): void {
    while (this.queues.size > 0) {
      const oldest = this.heads().reduce((best, head) => (head.time < best.time ? head : best));
      if (this.queues.size < this.sources && this.bytes <= this.mostBytes && oldest.deadline > now)
        return this.wake(oldest.deadline);
      const queue = this.queues.get(oldest.source)!;
      queue.shift();
      if (queue.length === 0) this.queues.delete(oldest.source);
      this.bytes -= oldest.bytes;
      this.release(oldest);
    }
  }

  private wake(time: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.releaseUntil(Date.now()), Math.max(0, time - Date.now()));
  }
}
