/** What `require("crawlbrake")` gives. If the edge cannot even be loaded, the site still serves. */
type Handlers = typeof import("./handlers");

function nothing(): void {}

function loadHandlers(): Handlers {
  const [loaded, handlers] = pcall(() => require("./handlers") as Handlers);
  if (loaded) return handlers;
  ngx.log(
    ngx.ERR,
    "crawlbrake: error: not loaded, so nothing is checked. Is lua-cjson installed? ",
    handlers,
  );
  return { configure: nothing, start: nothing, check: nothing, checkOnce: nothing, collect: nothing };
}

const { configure, start, check, checkOnce, collect } = loadHandlers();

/** For `content_by_lua`. */
function gate(): void {
  checkOnce();
  const next = (ngx as unknown as { var: Record<string, string | undefined> }).var.crawlbrake_next ?? "";
  if (next === "") ngx.exit(204);
  else ngx.exec(next.startsWith("@") || next.startsWith("/") ? next : `@${next}`);
}

(_G.package.loaded as Record<string, unknown>).crawlbrake = { configure, start, check, gate, collect };

export { check, collect, configure, gate, start };
