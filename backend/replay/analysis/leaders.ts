import { detach } from "../../text";

/** Records by name, within a bound: when there are too many, the lighter half is forgotten. */
export class Leaders<Item> {
  /** Some were forgotten, so weights and the number of names are lower bounds. */
  isPruned = false;
  private items = new Map<string, Item>();

  constructor(
    private readonly most: number,
    private readonly weigh: (item: Item) => number,
  ) {}

  get(name: string, create: (name: string) => Item): Item {
    let item = this.items.get(name);
    if (item !== undefined) return item;
    if (this.items.size >= this.most) {
      this.items = new Map(this.ranked().slice(0, this.most / 2));
      this.isPruned = true;
    }
    const kept = detach(name);
    this.items.set(kept, (item = create(kept)));
    return item;
  }

  /** The heaviest first. */
  list(): Item[] {
    return this.ranked().map(([, item]) => item);
  }

  private ranked(): [string, Item][] {
    return [...this.items].sort(([, left], [, right]) => this.weigh(right) - this.weigh(left));
  }
}

export interface Counted {
  name: string;
  requests: number;
}

/** Requests by name. */
export class Counter extends Leaders<Counted> {
  constructor(most = 1000) {
    super(most, ({ requests }) => requests);
  }

  add(name: string): void {
    this.get(name, (kept) => ({ name: kept, requests: 0 })).requests++;
  }
}
