/** The edge's entry points. An error in any lets the request through. */
import * as cjson from "cjson";
import type { EdgeSettings } from "./core/settings";
import { SETTINGS_FORMAT } from "./core/settings";
import type { Phases } from "./phases";
import { createPhases } from "./phases";
import { safely } from "./platform/health";
import type { StartOptions } from "./worker";
import { Worker } from "./worker";

/** @noSelf */
export interface Handlers extends Phases {
  /** Takes the settings where there is no request to read them from. The generated crawlbrake.lua calls it. */
  configure(settings: string): void;
  /** For `init_worker_by_lua`. Without it, a worker starts at its first request. */
  start(options?: StartOptions): void;
}

let configured: string | undefined;
let isStarted = false;

function includedSettings(firstPiece: number): string {
  const piece = ngx.vars[`crawlbrake_keys${firstPiece}`];
  return piece === undefined ? "" : piece + includedSettings(firstPiece + 1);
}

function readSettings(): EdgeSettings {
  const encoded = configured ?? includedSettings(0);
  if (encoded === "") error("include crawlbrake-base.conf in the http block");
  const settings = cjson.decode(ngx.decode_base64(encoded) ?? "") as EdgeSettings;
  if (settings.format !== SETTINGS_FORMAT)
    error("the included files are of another version: run `crawlbrake init`");
  return settings;
}

/** Puts the worker's own phases in place of the handlers below, which spares each request a call. */
function startWorker(options: StartOptions): boolean {
  safely(() => {
    const worker = new Worker(readSettings(), options);
    Object.assign(handlers, createPhases(worker));
    isStarted = true;
    worker.start();
  });
  return isStarted;
}

function startingFirst(phase: keyof Phases): () => void {
  return () => {
    if (isStarted || startWorker({})) handlers[phase]();
  };
}

export const handlers: Handlers = {
  configure(settings) {
    configured = settings;
  },
  start(options) {
    if (!isStarted && configured !== undefined) startWorker(options ?? {});
  },
  check: startingFirst("check"),
  checkOnce: startingFirst("checkOnce"),
  collect: startingFirst("collect"),
};
