import type { LogFile } from "./log-file";
import type { LoggedRequest } from "./logged-request";

const BATCH = 256;

interface Cursor {
  name: string;
  batches: AsyncGenerator<LoggedRequest[], undefined>;
  batch: LoggedRequest[];
  at: number;
}

const timeOf = ({ batch, at }: Cursor): number => batch[at].time;

/** In an order that does not depend on how the files were named, since it settles ties. */
async function open(files: LogFile[]): Promise<Cursor[]> {
  const cursors: Cursor[] = [];
  for (const file of files) {
    const batches = file.batches();
    const { value: batch } = await batches.next();
    if (batch !== undefined) cursors.push({ name: file.source.name, batches, batch, at: 0 });
  }
  return cursors.sort((left, right) => timeOf(left) - timeOf(right) || (left.name < right.name ? -1 : 1));
}

/**
 * The files' requests by time, in batches of one size but for the last. Each file keeps its own order, in which a
 * gateway would have sent its requests, late ones too.
 */
export async function* mergeByTime(files: LogFile[]): AsyncGenerator<LoggedRequest[], undefined> {
  const cursors = await open(files);
  let merged: LoggedRequest[] = [];
  while (cursors.length > 0) {
    const cursor = cursors.reduce((best, each) => (timeOf(each) < timeOf(best) ? each : best));
    const rival = cursors.reduce(
      (time, each) => (each === cursor ? time : Math.min(time, timeOf(each))),
      Infinity,
    );
    do merged.push(cursor.batch[cursor.at++]);
    while (merged.length < BATCH && cursor.at < cursor.batch.length && timeOf(cursor) < rival);

    if (merged.length === BATCH) {
      yield merged;
      merged = [];
    }
    if (cursor.at === cursor.batch.length) {
      const { value: batch } = await cursor.batches.next();
      if (batch === undefined) cursors.splice(cursors.indexOf(cursor), 1);
      else Object.assign(cursor, { batch, at: 0 });
    }
  }
  if (merged.length > 0) yield merged;
}
