import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Deployment } from "../deployment/deployment";
import type { Endpoint } from "../gateway/ports";
import { claimEndpoint, LOOPBACK, parseEndpoint } from "../gateway/ports";
import { packageFile } from "../package-files";
import { atMost } from "../timing";

/** The thread's `workerData`. It posts a `ConsoleReady` once it listens, and ends when it is sent "stop". */
export interface ConsoleStart {
  deployment: Deployment;
  endpoint: Endpoint;
  /** The name of the backend in this process. */
  backend: string;
  /** Whether to make a sign-in link even though there are accounts. */
  wantsLink: boolean;
  logLevel: string;
}

export interface ConsoleReady {
  url: string;
  /** Signs in once. */
  link?: string;
}

export interface RunningConsole extends ConsoleReady {
  /** Gives the cause, should the thread end. */
  exited: Promise<string>;
  stop(): Promise<void>;
}

const DEFAULT_PORT = 9180;
const STOP_TIMEOUT = 2000;

/** A default port that is taken gives way to a free one. */
export async function consoleEndpoint({ settings }: Deployment): Promise<Endpoint> {
  const claim = (endpoint: Endpoint) => claimEndpoint(endpoint, "choose another with --console");
  if (settings.console !== undefined) return claim(parseEndpoint(settings.console));
  return claim({ host: LOOPBACK, port: DEFAULT_PORT }).catch(() => claim({ host: LOOPBACK, port: 0 }));
}

/** Serves the console from a thread of its own, so that no page or query delays a ban. */
export async function startConsole(start: ConsoleStart): Promise<RunningConsole> {
  // The default young generation would cost 25 MB more, for a thread that is mostly idle.
  const thread = new Worker(packageFile("dist/console.thread.js"), {
    workerData: start,
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  const [ready] = (await once(thread, "message")) as [ConsoleReady];
  const exited = once(thread, "exit").then(() => "its thread ended", String);
  async function stop(): Promise<void> {
    thread.postMessage("stop");
    await atMost(STOP_TIMEOUT, exited);
    await thread.terminate();
  }
  return { ...ready, exited, stop };
}
