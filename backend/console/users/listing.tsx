import type { Loaded, Reply } from "../api";
import { useApi, useReloadOn } from "../api";
import { When } from "../kit/layout";
import { usePager } from "../kit/table";

type Listing = "GET /users" | "GET /tokens" | "GET /audit";

/** `changes` counts what was changed on the page, so that each card knows when to ask again. */
export interface CardProps {
  changes: number;
  onChange: () => void;
}

export function useListing<Name extends Listing>(name: Name, changes: number) {
  const pager = usePager();
  const page = useApi<Listing>(name, { query: { cursor: pager.cursor, limit: 20 } }) as Loaded<Reply<Name>>;
  useReloadOn(changes, page);
  return { page, pager };
}

export function Last({ time }: { time: string | null }) {
  return time === null ? <span class="muted">Never</span> : <When time={time} />;
}
