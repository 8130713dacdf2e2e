import { isListening } from "../gateway/ports";
import type { PrivateRedis } from "../gateway/private-redis";
import { startPrivateRedis } from "../gateway/private-redis";
import { pause } from "../timing";
import type { Deployment } from "./deployment";

const CHECK_EVERY = 500;

/**
 * Keeps the deployment's own Redis running, unless it names another. It keeps its port, which gateways know. If
 * another backend of the folder runs it already, this one starts it only once that has ended.
 */
export async function ensurePrivateRedis({ dir, settings, redis }: Deployment) {
  if (settings.redis !== undefined) return undefined;
  const [endpoint] = redis.nodes;
  const stopping = new AbortController();
  let server: PrivateRedis | undefined;

  async function start(): Promise<void> {
    if (await isListening(endpoint)) return;
    server = await startPrivateRedis({ dir, port: endpoint.port, password: redis.password });
    void server.exited.then(() => (server = undefined));
  }

  async function watch(): Promise<void> {
    // A failure shows as the backend's failing to reach Redis.
    while (await pause(CHECK_EVERY, stopping.signal)) if (server === undefined) await start().catch(() => {});
  }

  await start();
  const watching = watch();
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await watching;
      await server?.stop();
    },
  };
}
