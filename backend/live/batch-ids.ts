import type { BatchHeader } from "../../edge/core/batch";

interface Sender {
  highest: number;
  /** A ring of bits for the sequences up to the highest. Without it, all of those count as seen. */
  recent?: Uint8Array;
  /** The first sequence that the ring knows of. */
  floor: number;
  lastSentAt: number;
}

/** A batch may be overtaken by this many of its sender's: ten minutes' worth, at the busiest. */
const RING = 32_768;
const IDLE_AFTER = 3_600_000;
const FORGOTTEN_AFTER = 86_400_000;

/** Which batches have been counted, in bounded memory. Where that is no longer known, a batch is refused. */
export class BatchIds {
  constructor(readonly state = { senders: new Map<string, Sender>(), forgottenUntil: 0 }) {}

  /** True only the first time that a batch is offered. */
  admit({ sender: name, sequence, sentAt }: Pick<BatchHeader, "sender" | "sequence" | "sentAt">): boolean {
    const { senders, forgottenUntil } = this.state;
    if (sentAt <= forgottenUntil) return false;
    const sender = senders.get(name) ?? { highest: 0, floor: 0, lastSentAt: sentAt };
    senders.set(name, sender);
    if (sender.recent === undefined) {
      if (sequence <= sender.highest) return false;
      sender.recent = new Uint8Array(RING / 8);
      sender.floor = sender.highest + 1;
    }
    const { recent, highest } = sender;
    if (sequence < Math.max(sender.floor, highest - RING + 1)) return false;
    for (let passed = Math.max(highest + 1, sequence - RING + 1); passed <= sequence; passed++)
      recent[(passed % RING) >> 3] &= ~(1 << (passed % 8));
    const [byte, bit] = [(sequence % RING) >> 3, 1 << (sequence % 8)];
    if ((recent[byte] & bit) !== 0) return false;
    recent[byte] |= bit;
    sender.highest = Math.max(highest, sequence);
    sender.lastSentAt = Math.max(sender.lastSentAt, sentAt);
    return true;
  }

  /** `now` is the time that reading has reached. */
  forget(now: number): void {
    for (const [name, sender] of this.state.senders) {
      if (sender.lastSentAt < now - IDLE_AFTER) sender.recent = undefined;
      if (sender.lastSentAt >= now - FORGOTTEN_AFTER) continue;
      this.state.senders.delete(name);
      this.state.forgottenUntil = Math.max(this.state.forgottenUntil, sender.lastSentAt);
    }
  }
}
