/** Makes what `require("crawlbrake")` gives. If the edge cannot even be loaded, the site still serves. */
import type { Handlers } from "./handlers";

function nothing(): void {}

function loadHandlers(): Handlers {
  const [loaded, outcome] = pcall(() => require("./handlers") as { handlers: Handlers });
  if (loaded) return outcome.handlers;
  ngx.log(ngx.ERR, "crawlbrake: error: not loaded, so nothing is checked. Is lua-cjson installed? ", outcome);
  return { configure: nothing, start: nothing, check: nothing, checkOnce: nothing, collect: nothing };
}

const edge = Object.assign(loadHandlers(), { gate } as { gate: (this: void) => void });

/** For `content_by_lua`. */
function gate(): void {
  edge.checkOnce();
  const next = ngx.vars.crawlbrake_next ?? "";
  if (next === "") ngx.exit(204);
  else ngx.exec(next.startsWith("@") || next.startsWith("/") ? next : `@${next}`);
}

(_G.package.loaded as Record<string, unknown>).crawlbrake = edge;
