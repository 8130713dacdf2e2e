import type { Address } from "../../edge/core/address";
import { detach } from "../text";

const SLOTS = 256;
const MOST_HOSTS = 1000;
const FEWEST_LOADERS = 8;

/** A sample of one host's recent visitors, one to a slot, and whether each has loaded an asset. */
interface Sample {
  visitors: Int32Array;
  loaded: Uint8Array;
  seen: number;
  loaders: number;
}

/**
 * Tells whether a site's visitors load assets from it. Where they come from a CDN, loading none means nothing.
 * It counts addresses, not requests, so that one busy crawler cannot outvote the people.
 */
export class SiteAssets {
  private readonly hosts = new Map<string, Sample>();

  /** Notes a browser's request. Only those that came from a page are sampled: a swarm's seldom do. */
  note(host: string, address: Address, isAsset: boolean): void {
    const sample = this.hosts.get(host) ?? this.add(host);
    const folded =
      typeof address === "number" ? address : ((address[0] ^ address[2]) << 16) | (address[1] ^ address[3]);
    const visitor = Math.imul(folded, 0x9e3779b1) | 1;
    const slot = visitor >>> 24;
    if (sample.visitors[slot] !== visitor) {
      if (sample.visitors[slot] === 0) sample.seen++;
      sample.visitors[slot] = visitor;
      sample.loaders -= sample.loaded[slot];
      sample.loaded[slot] = 0;
    }
    if (isAsset && sample.loaded[slot] === 0) {
      sample.loaded[slot] = 1;
      sample.loaders++;
    }
  }

  has(host: string): boolean {
    const sample = this.hosts.get(host);
    return sample !== undefined && sample.loaders >= FEWEST_LOADERS && sample.loaders * 2 > sample.seen;
  }

  private add(host: string): Sample {
    if (this.hosts.size >= MOST_HOSTS) this.hosts.delete(this.hosts.keys().next().value!);
    const sample = { visitors: new Int32Array(SLOTS), loaded: new Uint8Array(SLOTS), seen: 0, loaders: 0 };
    this.hosts.set(detach(host), sample);
    return sample;
  }
}
