import { useEffect } from "preact/hooks";
import { useApi } from "../api";
import { useDialog } from "../kit/dialog";
import { Card, Empty, Notice, Page } from "../kit/layout";
import { useRange } from "../kit/range";
import { Table } from "../kit/table";
import { link, useLocation } from "../location";
import type { Content } from "../policy/content";
import { listOf } from "../policy/content";
import { useDraft } from "../policy/draft";
import { FlowCard } from "../policy/flow-card";
import { FlowDialog } from "../policy/flow-dialog";
import { WithContent } from "../policy/form-page";
import { describeRequests, describeSubject } from "../policy/words";
import { useCanChange } from "../session";

function Limits({ limits }: Content) {
  if (!limits?.length) return null;
  return (
    <Card
      title="Limits"
      about="Each gateway checks these by itself, and answers 429."
      actions={<a href={link("policy")}>Edit in the policy</a>}
    >
      <Table
        rows={limits}
        columns={[
          { title: "Limit", cell: ({ name }) => name },
          {
            title: "Allows",
            cell: ({ requests, where, per, by }) =>
              `${requests} ${describeRequests(where)} in ${per}, for each ${describeSubject(by)}`,
          },
          { title: "Mode", cell: ({ mode }) => (mode === "observe" ? "Observe" : "Enforce") },
        ]}
      />
    </Card>
  );
}

export function Flows() {
  const { range, every, picker } = useRange("1h");
  const statistics = useApi("GET /statistics/flows", { query: { range } }, every);
  const { shown, edit } = useDraft();
  const { query, setQuery } = useLocation();
  const [dialog, open] = useDialog();
  const flows = listOf(shown.data?.content?.flows);
  useEffect(
    () => document.getElementById(`flow-${query.flow}`)?.scrollIntoView({ block: "center" }),
    [query.flow, flows.length],
  );

  const create = () =>
    open((close) => (
      <FlowDialog
        onSave={(flow) =>
          edit({ path: ["flows", flows.length], value: flow }).then(() => setQuery({ flow: flow.name }))
        }
        onClose={close}
      />
    ));
  const actions = (
    <>
      {picker}
      {useCanChange() && (
        <button class="primary" disabled={!shown.data?.content} onClick={create}>
          New flow
        </button>
      )}
    </>
  );
  return (
    <Page
      title="Flows"
      about="A flow adds up the scores of the rules that hit, and decides at its threshold."
      actions={actions}
    >
      <WithContent>
        {(content) => (
          <>
            {content.mode === "observe" && (
              <Notice tone="warn">The whole policy is in observe mode, so no flow refuses anyone.</Notice>
            )}
            {flows.map((flow, index) => (
              <FlowCard
                key={flow.name}
                flow={flow}
                index={index}
                content={content}
                statistics={statistics.data}
              />
            ))}
            {flows.length === 0 && (
              <section class="card">
                <Empty title="This policy has no flows">Without one, no client is scored.</Empty>
              </section>
            )}
            <Limits {...content} />
          </>
        )}
      </WithContent>
      {dialog}
    </Page>
  );
}
