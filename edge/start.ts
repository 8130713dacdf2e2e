/** Starts the edge in a worker. It cannot be loaded sooner, as its modules look up nginx's variables. */
import * as cjson from "cjson";
import type { EdgeSettings } from "./core/settings";
import { SETTINGS_FORMAT } from "./core/settings";
import type { Phases } from "./phases";
import { createPhases } from "./phases";
import type { StartOptions } from "./worker";
import { Worker } from "./worker";

function includedSettings(firstPiece: number): string {
  const piece = ngx.vars[`crawlbrake_keys${firstPiece}`];
  return piece === undefined ? "" : piece + includedSettings(firstPiece + 1);
}

function readSettings(encoded: string): EdgeSettings {
  if (encoded === "") error("include crawlbrake-base.conf in the http block");
  const settings = cjson.decode(ngx.decode_base64(encoded) ?? "") as EdgeSettings;
  if (settings.format !== SETTINGS_FORMAT)
    error("the included files are of another version: run `crawlbrake init`");
  return settings;
}

/** With no settings given, it reads those of the included file. That needs a request. */
export function start(
  settings: string | undefined,
  options: StartOptions,
  use: (phases: Phases) => void,
): void {
  const worker = new Worker(readSettings(settings ?? includedSettings(0)), options);
  use(createPhases(worker));
  worker.start();
}
