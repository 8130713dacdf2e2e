import { randomBytes } from "node:crypto";
import type { Database } from "./database";
import { readMark, writeMark } from "./marks";

function markOf(name: string): string {
  return `checkpoint ${name}`;
}

/** Chunks are written and deleted one by one, so that no lock is held for long. The mark makes them count. */
export async function writeCheckpoint(
  db: Database,
  name: string,
  chunksOf: (checkpoint: string) => AsyncIterable<Buffer>,
): Promise<void> {
  const checkpoint = Date.now().toString(16) + randomBytes(4).toString("hex");
  let position = 0;
  for await (const bytes of chunksOf(checkpoint))
    await db
      .insertInto("checkpoint_chunks")
      .values({ name, checkpoint, position: position++, bytes })
      .execute();
  await writeMark(db, markOf(name), `${checkpoint} ${position}`);
  const chunks = db.selectFrom("checkpoint_chunks").select(["checkpoint", "position"]);
  for (const older of await chunks.where("name", "=", name).where("checkpoint", "<", checkpoint).execute())
    await db
      .deleteFrom("checkpoint_chunks")
      .where((row) => row.and({ name, ...older }))
      .execute();
}

/** Fails if the checkpoint is replaced while it is read. */
export async function readCheckpoint(db: Database, name: string) {
  const mark = await readMark(db, markOf(name));
  if (mark === undefined) return undefined;
  const [checkpoint, count] = mark.split(" ");
  const chunks: Buffer[] = [];
  for (let position = 0; position < Number(count); position++) {
    const query = db.selectFrom("checkpoint_chunks").select("bytes");
    const { bytes } = await query
      .where((row) => row.and({ name, checkpoint, position }))
      .executeTakeFirstOrThrow();
    chunks.push(Buffer.from(bytes));
  }
  return { checkpoint, chunks };
}
