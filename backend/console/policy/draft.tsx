/** Forms and the YAML editor change one draft, which takes effect only once it is reviewed and applied. */
import type { ComponentChildren } from "preact";
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Edit } from "../../api/yaml-edit";
import type { Loaded } from "../api";
import { call, useApi } from "../api";
import type { Content } from "./content";

export interface Version {
  version: number;
  text: string;
  content: Content;
}

export interface Draft {
  /** The version that it began from. */
  base: Version;
  text: string;
  /** Absent while the text is not a valid policy. */
  content?: Content;
}

interface Drafting {
  live?: Version;
  /** The draft, or else the policy in force as a draft with no change. */
  shown: Loaded<Draft>;
  isChanged: boolean;
  edit: (...edits: Edit[]) => Promise<void>;
  replace: (draft: Draft | undefined) => void;
  /** Resolves once every edit so far has been made, with the draft that they leave. */
  settled: () => Promise<Draft>;
}

const DraftContext = createContext<Drafting | undefined>(undefined);

/** Outlives the provider, so that a session that runs out loses no draft. */
let kept: Draft | undefined;

export function useDraft(): Drafting {
  return useContext(DraftContext)!;
}

export function DraftProvider({ children }: { children: ComponentChildren }) {
  const loaded = useApi("GET /policy", {}, 10_000);
  const live = loaded.data as Version | undefined;
  const [draft, setDraft] = useState(kept);
  kept = draft;
  const shown = draft ?? (live && { base: live, text: live.text, content: live.content });
  // Each edit starts from the one before, however quickly they come.
  const latest = useRef(shown);
  const lastInLine = useRef<Promise<unknown>>(Promise.resolve());
  if (draft === undefined) latest.current = shown;

  function replace(next: Draft | undefined): void {
    latest.current = next;
    setDraft(next?.text === next?.base.text && next?.base.version === live?.version ? undefined : next);
  }

  function edit(...edits: Edit[]): Promise<void> {
    const done = lastInLine.current.then(async () => {
      const { base, text } = latest.current!;
      const edited = await call("POST /policy/edit", {
        body: { text, edits: edits as { path: Edit["path"]; value: object }[] },
      });
      replace({ base, text: edited.text, content: edited.content as Content });
    });
    lastInLine.current = done.catch(() => {});
    return done;
  }

  const isChanged = draft !== undefined && draft.text !== live?.text;
  useEffect(() => {
    // Once it is what is in force, it is no draft any more.
    if (draft !== undefined && !isChanged) setDraft(undefined);
    const warn = (event: Event): void => event.preventDefault();
    if (isChanged) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [draft === undefined, isChanged]);

  const settled = () => lastInLine.current.then(() => latest.current!);
  const value = { live, shown: { ...loaded, data: shown }, isChanged, edit, replace, settled };
  return <DraftContext.Provider value={value}>{children}</DraftContext.Provider>;
}
