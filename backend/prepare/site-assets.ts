import type { Address } from "../../edge/core/address";
import { detach } from "../text";

const SLOTS = 256;
const MOST_HOSTS = 1000;
/** An icon and a logo often come from the site itself when all else is on a CDN. */
const ASSETS_OF_A_LOADER = 3;
const FEWEST_LOADERS = 8;

/** A sample of one host's recent visitors, one to a slot. A visitor enters it with a second request. */
class Sample {
  seen = 0;
  loaders = 0;
  private readonly newcomers = new Int32Array(SLOTS);
  private readonly visitors = new Int32Array(SLOTS);
  private readonly assets = new Uint8Array(SLOTS);

  note(visitor: number, isAsset: boolean): void {
    const slot = visitor >>> 24;
    if (this.visitors[slot] !== visitor) {
      const isNew = this.newcomers[slot] !== visitor;
      this.newcomers[slot] = visitor;
      if (isNew) return;
      if (this.visitors[slot] === 0) this.seen++;
      if (this.assets[slot] === ASSETS_OF_A_LOADER) this.loaders--;
      this.visitors[slot] = visitor;
      this.assets[slot] = 0;
    }
    if (isAsset && this.assets[slot] < ASSETS_OF_A_LOADER && ++this.assets[slot] === ASSETS_OF_A_LOADER)
      this.loaders++;
  }
}

/**
 * Tells whether a site's visitors load assets from it. Where those come from a CDN, loading none means nothing.
 * It counts returning addresses, not requests, so that neither one busy crawler nor a swarm outvotes the people.
 */
export class SiteAssets {
  private readonly hosts = new Map<string, Sample>();

  /** Notes a browser's request that came from a page. */
  note(host: string, address: Address, isAsset: boolean): void {
    const folded =
      typeof address === "number" ? address : ((address[0] ^ address[2]) << 16) | (address[1] ^ address[3]);
    (this.hosts.get(host) ?? this.add(host)).note(Math.imul(folded, 0x9e3779b1) | 1, isAsset);
  }

  has(host: string): boolean {
    const sample = this.hosts.get(host);
    return sample !== undefined && sample.loaders >= FEWEST_LOADERS && sample.loaders * 2 > sample.seen;
  }

  /** Made-up Host headers push out one another before any site that is known to have assets. */
  private add(host: string): Sample {
    if (this.hosts.size >= MOST_HOSTS) {
      for (const known of this.hosts.keys())
        if (!this.has(known) || this.hosts.size >= MOST_HOSTS) this.hosts.delete(known);
    }
    const sample = new Sample();
    this.hosts.set(detach(host), sample);
    return sample;
  }
}
