// `npm run kafka -- --port N` runs a single Kafka node until it is interrupted, and then deletes its data.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { wholeNumber } from "../../backend/cli/options";
import { Failure, messageOf } from "../../backend/errors";
import { startBroker } from "./broker";

const { port } = new Command("npm run kafka --")
  .description("Run a single Apache Kafka node on loopback. It needs Java 17 and Maven.")
  .option("--port <port>", "where it listens", wholeNumber, 9092)
  .parse()
  .opts<{ port: number }>();

const interrupted = new Promise<void>((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
const folder = await mkdtemp(join(tmpdir(), "crawlbrake-kafka-"));
try {
  console.error("Starting Kafka. The first time, Maven fetches it.");
  const broker = await startBroker({ folder, port });
  console.log(`Kafka is ready on 127.0.0.1:${port}`);
  const died = broker.exited.then((cause) => new Failure(`Kafka has ended: ${cause}`));
  const outcome = await Promise.race([interrupted, died]);
  await broker.stop();
  if (outcome instanceof Failure) throw outcome;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
} finally {
  await rm(folder, { recursive: true, force: true });
}
