import { startKafka } from "../test/support/servers/kafka";
import { runOnKafka } from "./backend";
import { timeToBan } from "./latency";
import type { Row } from "./table";

export async function run(): Promise<Row[]> {
  const kafka = await startKafka();
  try {
    // In this order, the broker's own code is warm by the time that latency is measured.
    return [
      ...(await runOnKafka(`${kafka.broker}?prefix=cost`)),
      await timeToBan(`${kafka.broker}?prefix=latency`),
    ];
  } finally {
    await kafka.stop();
  }
}
