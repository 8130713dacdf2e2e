/** The edge's entry points. An error in any lets the request through. */
import * as cjson from "cjson";
import { get_request } from "resty.core.base";
import type { EdgeSettings } from "./core/settings";
import { SETTINGS_FORMAT } from "./core/settings";
import { reportError, safely } from "./platform/health";
import { native, variable } from "./platform/nginx";
import type { StartOptions } from "./worker";
import { isChecked, Worker } from "./worker";

let configured: string | undefined;
let worker: Worker | undefined;

function readSettings(): EdgeSettings {
  const encoded = configured ?? variable(get_request(), "crawlbrake_settings");
  if (encoded === "") error("include crawlbrake-base.conf in the http block");
  const settings = cjson.decode(ngx.decode_base64(encoded) ?? "") as EdgeSettings;
  if (settings.format !== SETTINGS_FORMAT)
    error("the included files are of another version: run `crawlbrake init`");
  return settings;
}

function startWorker(options: StartOptions): Worker {
  worker = new Worker(readSettings(), options);
  worker.start();
  return worker;
}

function checkRequest(r: Pointer, mayBeChecked: boolean): void {
  if (!mayBeChecked || !isChecked(r)) (worker ?? startWorker({})).check(r);
}

function collectRequest(r: Pointer): void {
  (worker ?? startWorker({})).collect(r);
}

/** Takes the settings where there is no request to read them from. The generated crawlbrake.lua calls it. */
export function configure(settings: string): void {
  configured = settings;
}

/** For `init_worker_by_lua`. Without it, a worker starts at its first request. */
export function start(options?: StartOptions): void {
  if (worker === undefined && configured !== undefined) safely(() => startWorker(options ?? {}));
}

/** For `server_rewrite_by_lua`, which nginx runs again after each internal redirect. */
export function check(): void {
  const r = get_request();
  const [succeeded, cause] = pcall(checkRequest, r, native.req_is_internal(r) !== 0);
  if (!succeeded) reportError(cause);
}

/** For a later phase, by which the request may have been checked. */
export function checkOnce(): void {
  const [succeeded, cause] = pcall(checkRequest, get_request(), true);
  if (!succeeded) reportError(cause);
}

/** For `log_by_lua`. */
export function collect(): void {
  const [succeeded, cause] = pcall(collectRequest, get_request());
  if (!succeeded) reportError(cause);
}
