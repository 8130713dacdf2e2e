/** What is shown follows from the URL's fragment, such as `#/decisions?search=203.0.113.7`, so any view can be linked to. */
import { useEffect, useState } from "preact/hooks";

export function link(path: string, query: Record<string, string | undefined> = {}): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return `#/${path}${given.length > 0 ? "?" : ""}${new URLSearchParams(given)}`;
}

function current() {
  const [path, search] = location.hash.slice(2).split("?");
  const [page, id] = path.split("/") as [string, string | undefined];
  const query: Record<string, string | undefined> = Object.fromEntries(new URLSearchParams(search));
  const setQuery = (changes: typeof query): void => location.assign(link(path, { ...query, ...changes }));
  return { page, id, query, setQuery };
}

export function useLocation(): ReturnType<typeof current> {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return current();
}
