import { applyPatch, createPatch } from "diff";
import { useState } from "preact/hooks";
import type { Reply } from "../api";
import { ApiError, call, useApi } from "../api";
import { plural, span, whole } from "../format";
import { Dialog, useDialog } from "../kit/dialog";
import { Text } from "../kit/form";
import { Await, Figure, Notice } from "../kit/layout";
import { Table } from "../kit/table";
import { toast } from "../kit/toast";
import { Diff } from "./diff";
import type { Draft, Version } from "./draft";
import { useDraft } from "./draft";

type Preview = Reply<"POST /policy/preview">;

function Affected({ title, of: { count, addresses } }: { title: string; of: Preview["newlyStopped"] }) {
  return (
    <Table
      rows={addresses}
      columns={[
        {
          title: count > addresses.length ? `${title}: the busiest ${addresses.length}` : title,
          cell: ({ address }) => <code>{address}</code>,
        },
        { title: "By", cell: ({ cause }) => <span class="nowrap">{cause}</span> },
        {
          title: "User agent",
          cell: ({ userAgent }) => <small class="break">{userAgent.slice(0, 200)}</small>,
        },
        { title: "Requests", isNumber: true, cell: ({ requests }) => whole(requests) },
      ]}
    />
  );
}

function addressesIn({ count }: Preview["newlyStopped"]) {
  return { value: whole(count), note: count === 1 ? "address" : "addresses" };
}

function Effect({ requests, since, before, after, newlyStopped, newlyPassed }: Preview) {
  if (since === null) return <Notice tone="info">There is no recent traffic to try this on.</Notice>;
  return (
    <>
      <small>
        Both policies were replayed on the last {plural(requests, "request")}, which span{" "}
        {span(Date.now() - Date.parse(since))}. A rule with a longer window can hit more often than this
        shows.
      </small>
      <div class="figures">
        <Figure
          label="Requests stopped"
          value={whole(after.stopped)}
          note={`${whole(before.stopped)} under the present policy`}
        />
        <Figure label="Newly stopped" {...addressesIn(newlyStopped)} />
        <Figure label="Newly let through" {...addressesIn(newlyPassed)} />
      </div>
      <Affected title="Newly stopped" of={newlyStopped} />
      <Affected title="Newly let through" of={newlyPassed} />
    </>
  );
}

interface ReviewProps {
  base: Version;
  text: string;
  /** The earlier version that `text` is, for a rollback. */
  rollBackTo?: number;
  onClose: () => void;
}

export function ReviewDialog({ base, text, rollBackTo, onClose }: ReviewProps) {
  const { shown } = useDraft();
  const [note, setNote] = useState("");
  const preview = useApi("POST /policy/preview", { body: { text } });
  async function apply(): Promise<void> {
    const change = { expectedVersion: base.version, note: note || undefined };
    const applying =
      rollBackTo === undefined
        ? call("PUT /policy", { body: { text, ...change } })
        : call("POST /policy/versions/:version/rollback", { params: { version: rollBackTo }, body: change });
    const { version, published } = await applying.finally(shown.reload).catch((error: Error) => {
      const isConflict = error instanceof ApiError && error.status === 409;
      throw isConflict
        ? new Error(
            "Someone else has changed the policy meanwhile, so nothing was applied. Close this to see what to do.",
          )
        : error;
    });
    toast(
      published
        ? `Version ${version} is in force.`
        : `Version ${version} is stored. Redis is away, so gateways will get it later.`,
    );
  }
  const title = rollBackTo === undefined ? "Review the change" : `Roll back to version ${rollBackTo}`;
  return (
    <Dialog
      title={title}
      action={rollBackTo === undefined ? "Apply" : "Roll back"}
      onSubmit={apply}
      isWaiting={!preview.data && !preview.error}
      onClose={onClose}
      isWide
    >
      <Diff before={base.text} after={text} />
      <div class="stack tight">
        <h3>Effect on recent traffic</h3>
        <Await of={preview}>{(effect) => <Effect {...effect} />}</Await>
      </div>
      <Text
        label="Note"
        hint="Kept in the history. Any version can be brought back."
        value={note}
        onChange={setNote}
      />
    </Dialog>
  );
}

/** Stays at the foot of the policy's pages while there is a draft. */
export function DraftBar() {
  const { live, shown, isChanged, replace, settled } = useDraft();
  const [dialog, open] = useDialog();
  const isStale = shown.data?.base.version !== live?.version;

  async function review(): Promise<void> {
    const { base, text } = await settled();
    open((close) => <ReviewDialog base={base} text={text} onClose={close} />);
  }

  function merge({ base, text }: Draft, newest: Version): void {
    const merged = applyPatch(newest.text, createPatch("", base.text, text, "", "", { context: 1 }));
    if (merged === false)
      toast(
        "You both changed the same lines. Copy what you need from the Policy page, and discard the rest.",
      );
    else replace({ base: newest, text: merged });
  }

  return (
    <>
      {isChanged && (
        <div class="card draft" role="region" aria-label="Unapplied changes">
          <p class="search">
            <b>Your changes are not in force yet.</b>{" "}
            {isStale && `Someone else has applied version ${live!.version} since you began.`}
          </p>
          <button onClick={() => replace(undefined)}>Discard</button>
          <button class="primary" onClick={isStale ? () => merge(shown.data!, live!) : review}>
            {isStale ? "Merge with it" : "Review and apply"}
          </button>
        </div>
      )}
      {dialog}
    </>
  );
}
