// Serves the console, keeps the statistics and sends alerts, away from the thread that scores.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { parentPort, workerData } from "node:worker_threads";
import type { ConsoleReady, ConsoleStart } from "../cli/console-thread";
import { Control } from "../control/control";
import { messageOf } from "../errors";
import { formatEndpoint, LOOPBACK } from "../gateway/ports";
import { createLogger } from "../logger";
import { Alerts } from "../monitoring/alerts";
import { Webhook } from "../monitoring/webhook";
import { foldInbox } from "../statistics/inbox";
import { MINUTE } from "../statistics/ranges";
import { compactStatistics, deleteOlder } from "../statistics/retention";
import { pruneAudit } from "../store/audit";
import { writeMark } from "../store/marks";
import { pause } from "../timing";
import { firstLink, URL_MARK } from "./accounts/links";
import { createServer } from "./server";

const DEFAULT_PORT = 9180;

const { deployment, endpoint, backend, wantsLink, logLevel } = workerData as ConsoleStart;
const { settings, retention } = deployment;
const logger = createLogger(logLevel);
const control = await Control.open(deployment);
const { db } = control;
const stopping = new AbortController();

/** A chore that keeps failing is logged once. */
async function every(period: number, chore: string, work: (now: number) => Promise<void>): Promise<void> {
  let wasFailing = false;
  while (await pause(period, stopping.signal)) {
    try {
      await work(Date.now());
      wasFailing = false;
    } catch (error) {
      if (!wasFailing) logger.warn({ cause: messageOf(error) }, `Cannot ${chore}`);
      wasFailing = true;
    }
  }
}

function webhookTo(consoleUrl: string): Webhook | undefined {
  const { webhook, offline } = settings;
  if (webhook === undefined) return undefined;
  const isLocal = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(new URL(webhook).hostname);
  if (isLocal || !offline) return new Webhook(webhook, consoleUrl);
  logger.warn("Alerts are only logged, since --offline keeps the webhook from being called");
  return undefined;
}

const told = once(parentPort!, "message");
const server = await createServer(control, backend, logger);
// Only listening tells whether the default port is free, as another backend may be starting too.
if (endpoint !== undefined) await server.listen(endpoint);
else
  await server
    .listen({ host: LOOPBACK, port: DEFAULT_PORT })
    .catch(() => server.listen({ host: LOOPBACK, port: 0 }));
const host = endpoint === undefined || ["0.0.0.0", "::"].includes(endpoint.host) ? LOOPBACK : endpoint.host;
const ownUrl = `http://${formatEndpoint({ host, port: (server.server.address() as AddressInfo).port })}`;
const url = settings.consoleUrl?.replace(/\/$/, "") ?? ownUrl;
await writeMark(db, URL_MARK, url);
parentPort!.postMessage({ url, link: await firstLink(db, url, wantsLink) } satisfies ConsoleReady);

// The end of this thread would take scoring, and a private nginx, down with it.
process.on("uncaughtException", (error) => logger.error({ err: error }, "The console met an error"));

// Both load their code at first use, which the first page should not wait for.
await Promise.allSettled([control.policy(), control.redis()]);

const alerts = new Alerts(db, backend, logger, webhookTo(url));
const chores = Promise.all([
  every(2000, "add up the statistics", () => foldInbox(db)),
  every(MINUTE, "compact the statistics", (now) => compactStatistics(db, now - 3 * MINUTE, now)),
  every(10 * MINUTE, "forget old addresses", async (now) => {
    await deleteOlder(db, now - retention.evidence, "subjects");
    await pruneAudit(db, now - retention.decisions);
  }),
  every(5000, "send alerts", (now) => alerts.run(now)),
]);

await told;
stopping.abort();
await Promise.all([server.close(), chores]);
await control.close();
