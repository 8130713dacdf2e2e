import { endTrace } from "./steps";

const ENTRY_BYTES = 100;

/** Remembers results by key in two generations, so that those in use stay and memory is bounded. */
export class Cache<T> {
  private young: Record<string, T | undefined> = {};
  private old: Record<string, T | undefined> = {};
  private room: number;

  /** A generation holds about `bytes`. */
  constructor(
    private readonly bytes: number,
    private readonly compute: (this: void, key: string) => T,
  ) {
    this.room = bytes;
  }

  get(key: string): T {
    return this.young[key] ?? this.fill(key);
  }

  forget(key: string): void {
    this.young[key] = undefined;
    this.old[key] = undefined;
  }

  clear(): void {
    this.young = {};
    this.old = {};
    this.room = this.bytes;
  }

  private fill(key: string): T {
    endTrace();
    const value = this.old[key] ?? this.compute(key);
    if (this.room <= 0) {
      this.old = this.young;
      this.young = {};
      this.room = this.bytes;
    }
    this.room -= ENTRY_BYTES + key.length;
    this.young[key] = value;
    return value;
  }
}
