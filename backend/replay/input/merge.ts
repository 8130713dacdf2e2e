import type { LogFile } from "./log-file";
import type { LoggedRequest } from "./logged-request";

const BATCH = 256;

interface Cursor {
  batches: AsyncGenerator<LoggedRequest[], undefined>;
  batch: LoggedRequest[];
  at: number;
  /** The times of its next request and of its first. */
  time: number;
  start: number;
  name: string;
}

/** Ties are settled in a way that does not depend on the order in which the files were named. */
function isBefore(left: Cursor, right: Cursor): boolean {
  if (left.time !== right.time) return left.time < right.time;
  return left.start === right.start ? left.name < right.name : left.start < right.start;
}

/** The queue is kept in order, with the earliest last. */
function enqueue(queue: Cursor[], cursor: Cursor): void {
  let low = 0;
  let high = queue.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(cursor, queue[middle])) low = middle + 1;
    else high = middle;
  }
  if (low === queue.length) queue.push(cursor);
  else queue.splice(low, 0, cursor);
}

/**
 * The files' requests by time, in batches of one size but for the last. Each file keeps its own order, in which a
 * gateway would have sent its requests, late ones too.
 */
export async function* mergeByTime(files: LogFile[]): AsyncGenerator<LoggedRequest[], undefined> {
  const queue: Cursor[] = [];
  for (const file of files) {
    const batches = file.batches();
    const { value: batch } = await batches.next();
    if (batch === undefined) continue;
    const [{ time }] = batch;
    enqueue(queue, { batches, batch, at: 0, time, start: time, name: file.source.name });
  }

  let merged: LoggedRequest[] = [];
  for (let cursor = queue.pop(); cursor !== undefined; cursor = queue.pop()) {
    if (merged.push(cursor.batch[cursor.at++]) === BATCH) {
      yield merged;
      merged = [];
    }
    if (cursor.at === cursor.batch.length) {
      const { value: batch } = await cursor.batches.next();
      if (batch === undefined) continue;
      Object.assign(cursor, { batch, at: 0 });
    }
    cursor.time = cursor.batch[cursor.at].time;
    enqueue(queue, cursor);
  }
  if (merged.length > 0) yield merged;
}
