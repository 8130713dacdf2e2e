import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Await, Notice } from "../kit/layout";
import { link } from "../location";
import type { Content } from "./content";
import { useDraft } from "./draft";
import { DraftBar } from "./review";

/** The body of a page whose forms edit the draft. They need it to be a valid policy. */
export function WithContent({ children }: { children: (content: Content) => ComponentChildren }) {
  const { shown, edit } = useDraft();
  const [isBroken, setBroken] = useState(false);
  const isUnread = shown.data !== undefined && shown.data.content === undefined;
  useEffect(() => {
    if (isUnread) edit().catch(() => setBroken(true));
  }, [isUnread]);
  const broken = (
    <Notice tone="warn">
      Your draft has errors. <a href={link("policy")}>Mend the YAML</a>, or discard it.
    </Notice>
  );
  return (
    <>
      <Await of={shown}>{({ content }) => (content ? children(content) : isBroken && broken)}</Await>
      <DraftBar />
    </>
  );
}
