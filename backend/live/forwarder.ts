import { createHash } from "node:crypto";
import { mostLagOf } from "../deployment/settings";
import type { Consumer, Log, LogEntry, Message } from "../log/log";
import { PREPARED } from "../log/log";
import { Ledger } from "../decisions/ledger";
import { Scorer } from "../score/scorer";
import { Clocks } from "./clocks";
import type { Context } from "./context";
import type { Delivery } from "./delivery";
import { COPY, receive, sealDeliveries } from "./delivery";
import { Pace } from "./pace";

/**
 * Kafka's `prepare` stage. It deals requests out to the partitions that hold their subjects' windows. What it
 * sends twice keeps its batch's id, and is dropped there.
 */
export class Forwarder implements Consumer {
  readonly clocks = new Clocks();
  /** Scores nothing: it knows which subjects a request has. */
  private readonly dealer: Scorer;
  private readonly pace: Pace;

  constructor(
    private readonly context: Context,
    private readonly log: Log,
    private readonly count: number,
  ) {
    const { control, follower, health } = context;
    const { policy } = follower.current;
    this.dealer = new Scorer({ policy, hash: control.hash, ledger: new Ledger(), onDecision: () => {} });
    this.pace = new Pace(mostLagOf(control.deployment.settings), health);
    follower.on("policy", () => this.dealer.setPolicy(follower.current.policy));
  }

  async assign(): Promise<Map<number, string>> {
    return new Map();
  }

  async take(entries: LogEntry[]): Promise<void> {
    const { follower, health } = this.context;
    const dealt = entries.flatMap((entry) => {
      const delivery = this.pace.sheds(entry)
        ? undefined
        : receive(entry, follower.keys.batch, this.clocks, health);
      return delivery === undefined ? [] : [this.deal(delivery)];
    });
    // One message for each partition, so that the busier the stage is, the less each request costs.
    const messages: Message[] = [];
    for (let partition = 0; partition < this.count; partition++) {
      const hands = dealt
        .map((each) => each[partition])
        .filter(({ stamp, requests }) => requests.length > 0 || stamp.header);
      if (hands.length > 0)
        messages.push({ partition, value: sealDeliveries(hands, follower.keys.prepared) });
    }
    if (messages.length > 0) await this.log.append(PREPARED, messages);
  }

  gap(partition: number): void {
    this.context.health.gap(partition);
  }

  trouble(error: unknown): void {
    this.context.health.report("forward batches", error);
  }

  /** Gives each partition's share of a batch. */
  private deal({ stamp, requests }: Delivery): Delivery[] {
    const { follower, health } = this.context;
    const { count } = this;
    const { header, ...bare } = stamp;
    const hands = Array.from({ length: count }, (): Delivery => ({ stamp: bare, requests: [] }));
    if (header)
      hands[createHash("sha256").update(header.gateway).digest().readUInt32LE() % count].stamp = stamp;
    for (const request of requests) {
      try {
        const prepared = follower.preparer.prepare(request);
        if (prepared === undefined) continue;
        const [home = stamp.sequence % count, ...others] = this.dealer.partitionsOf(prepared, count);
        const forwarded = follower.preparer.forward(prepared);
        hands[home].requests.push(forwarded);
        if (others.length === 0) continue;
        const copy = { ...forwarded, flags: forwarded.flags | COPY };
        for (const other of others) hands[other].requests.push(copy);
      } catch (error) {
        health.fault(error);
      }
    }
    return hands;
  }
}
