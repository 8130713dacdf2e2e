import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Reply } from "./api";

export const Session = createContext<Reply<"GET /session"> | undefined>(undefined);

/** Decides only what is offered. The server enforces the roles. */
export function useCanChange(): boolean {
  return useContext(Session)?.role !== "viewer";
}
