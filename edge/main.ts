/** The entry points, which `require("crawlbrake")` gives. An error in any lets the request through. */
import type { Phases } from "./phases";
import { safely } from "./platform/health";
import type { start } from "./start";
import type { StartOptions } from "./worker";

/** @noSelf */
interface Edge extends Phases {
  /** Takes the settings where there is no request to read them from. The generated crawlbrake.lua calls it. */
  configure(settings: string): void;
  /** For `init_worker_by_lua`. Without it, a worker starts at its first request. */
  start(options?: StartOptions): void;
  /** For `content_by_lua`. */
  gate(): void;
}

const modules = _G.package.loaded as { _G: Record<string, unknown>; crawlbrake?: Edge };
let configured: string | undefined;
let isStarted = false;

function nothing(): void {}

/** The generated handlers find a phase as a global, which takes them one look-up in place of four. */
function publish(phases: Phases): void {
  Object.assign(edge, phases);
  Object.entries(phases).forEach(([name, phase]) => rawset(modules._G, `crawlbrake_${name}`, phase));
}

/** Puts the worker's own phases in place of those that start it. */
function use(phases: Phases): void {
  publish(phases);
  isStarted = true;
}

function startWorker(options: StartOptions): boolean {
  const [loaded, outcome] = pcall(() => require("./start") as { start: typeof start });
  if (loaded) safely(() => outcome.start(configured, options, use));
  else {
    ngx.log(
      ngx.ERR,
      "crawlbrake: error: not loaded, so nothing is checked. Is lua-cjson installed? ",
      outcome,
    );
    use({ check: nothing, checkOnce: nothing, collect: nothing });
  }
  return isStarted;
}

function startingFirst(phase: keyof Phases): () => void {
  return () => {
    if (isStarted || startWorker({})) edge[phase]();
  };
}

const starters: Phases = {
  check: startingFirst("check"),
  checkOnce: startingFirst("checkOnce"),
  collect: startingFirst("collect"),
};

const edge: Edge = {
  ...starters,
  configure(settings) {
    configured = settings;
  },
  start(options) {
    if (!isStarted && configured !== undefined) startWorker(options ?? {});
  },
  gate() {
    edge.checkOnce();
    const next = ngx.vars.crawlbrake_next ?? "";
    if (next === "") ngx.exit(204);
    else ngx.exec(next.startsWith("@") || next.startsWith("/") ? next : `@${next}`);
  },
};

publish(starters);
modules.crawlbrake = edge;
