import type { BatchHeader } from "../../edge/core/batch";
import type { Request } from "../../edge/core/request";
import type { Key } from "../keys/keyring";
import type { LogEntry } from "../log/log";
import type { Batch } from "../wire/batch";
import { openBatch, sealBatch } from "../wire/batch";
import type { Clocks } from "./clocks";
import type { Health } from "./health";

/** A bit of `Request.flags` between Kafka's stages: another partition has this request too, and tallies it. */
export const COPY = 32_768;

/** What is known of the batch that some requests came in. Times are corrected. */
export interface Stamp extends Pick<BatchHeader, "sender" | "sequence" | "sentAt"> {
  /** The partition that the gateway wrote it to, and when. */
  source: number;
  arrivedAt: number;
  clockAhead: number;
  /** Of a gateway's batch, in the one partition that keeps track of that gateway. */
  header?: BatchHeader;
}

export interface Delivery {
  stamp: Stamp;
  requests: Request[];
}

type Contents = [stamp: Stamp, requests: number][];

function open({ value }: LogEntry, keys: Key[], health: Health): Batch | undefined {
  const batch = openBatch(value, keys);
  if (batch !== undefined) return batch;
  health.counters.badBatches++;
  health.warn("skipped a batch that is forged, damaged or sealed with another secret");
  return undefined;
}

/** Opens a gateway's batch, and corrects its times. */
export function receive(entry: LogEntry, keys: Key[], clocks: Clocks, health: Health): Delivery | undefined {
  const batch = open(entry, keys, health);
  if (batch === undefined) return undefined;
  health.counters.batches++;
  const { header, requests } = batch;
  const { sender, sequence, gateway } = header;
  const clockAhead = clocks.aheadBy(header, entry.time);
  if (clockAhead !== 0) {
    header.sentAt -= clockAhead;
    for (const request of requests) request.time -= clockAhead;
    health.warn("correcting a gateway's wrong clock: run NTP there", { gateway, clockAhead });
  }
  const stamp = {
    sender,
    sequence,
    sentAt: header.sentAt,
    source: entry.partition,
    arrivedAt: entry.time,
    clockAhead,
  };
  return { stamp: gateway === "" ? stamp : { ...stamp, header }, requests };
}

/** Between Kafka's stages, deliveries travel together as one batch, whose header lists their stamps and sizes. */
export function sealDeliveries(deliveries: Delivery[], keys: Key[]): Buffer {
  const contents: Contents = deliveries.map(({ stamp, requests }) => [stamp, requests.length]);
  const requests = ([] as Request[]).concat(...deliveries.map((delivery) => delivery.requests));
  return sealBatch({ header: contents as unknown as BatchHeader, requests }, keys);
}

export function openDeliveries(entry: LogEntry, keys: Key[], health: Health): Delivery[] {
  const { header = [], requests = [] } = open(entry, keys, health) ?? {};
  let end = 0;
  return (header as Contents).map(([stamp, size]) => ({
    stamp,
    requests: requests.slice(end, (end += size)),
  }));
}
