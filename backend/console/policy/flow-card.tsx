import type { Edit } from "../../api/yaml-edit";
import type { Reply } from "../api";
import { plural } from "../format";
import { useDialog } from "../kit/dialog";
import { Choices, Switch } from "../kit/form";
import { IconButton } from "../kit/icon";
import { Card } from "../kit/layout";
import { Table } from "../kit/table";
import { toast } from "../kit/toast";
import { link } from "../location";
import { useCanChange } from "../session";
import type { Content, Flow, Rule } from "./content";
import { listOf } from "./content";
import { useDraft } from "./draft";
import { FlowDialog } from "./flow-dialog";
import { Amount, Hits } from "./rule-cells";
import { RuleDialog } from "./rule-dialog";
import { describeRule, describeSubject } from "./words";

const MODES = { enforce: "Enforce", observe: "Observe", paused: "Paused" };

interface FlowProps {
  flow: Flow;
  index: number;
  content: Content;
  statistics?: Reply<"GET /statistics/flows">;
}

export function FlowCard({ flow, index, content, statistics }: FlowProps) {
  const { edit } = useDraft();
  const canChange = useCanChange();
  const [dialog, open] = useDialog();
  const save = (path: Edit["path"], value: unknown) => edit({ path: ["flows", index, ...path], value });
  const set = (path: Edit["path"], value: unknown): Promise<boolean> =>
    save(path, value).then(
      () => true,
      (error: Error) => (toast(error.message), false),
    );
  const editRule = (position: number) => () =>
    open((close) => (
      <RuleDialog
        rule={flow.rules[position]}
        content={content}
        onSave={(rule) => save(["rules", position], rule)}
        onClose={close}
      />
    ));

  function hitsOf(rule: Rule) {
    const times = statistics?.times ?? [];
    return (
      <Hits
        rule={rule}
        times={times}
        values={statistics?.hits[`${flow.name}/${rule.name}`] ?? times.map(() => 0)}
      />
    );
  }

  const actions = (
    <>
      <a href={link("decisions", { flow: flow.name })}>
        {plural(statistics?.decisions[flow.name] ?? 0, "decision")}
      </a>
      <Choices
        label={`Mode of ${flow.name}`}
        options={MODES}
        value={flow.mode ?? "enforce"}
        disabled={!canChange}
        onChange={(mode) => void set(["mode"], mode === "enforce" ? null : mode)}
      />
      {canChange && (
        <span class="row tight">
          <IconButton icon="add" label={`Add a rule to ${flow.name}`} onClick={editRule(flow.rules.length)} />
          <IconButton
            icon="edit"
            label={`Edit ${flow.name}`}
            onClick={() =>
              open((close) => (
                <FlowDialog flow={flow} onSave={(edited) => save([], edited)} onClose={close} />
              ))
            }
          />
          <IconButton icon="remove" label={`Delete ${flow.name}`} onClick={() => void set([], null)} />
        </span>
      )}
    </>
  );
  return (
    <div id={`flow-${flow.name}`} class="rules">
      <Card title={flow.name} about={flow.description} actions={actions}>
        <div>
          When one <b>{describeSubject(flow.by)}</b> scores{" "}
          <Amount
            label={`Threshold of ${flow.name}`}
            value={flow.threshold ?? 1}
            onChange={(value) => set(["threshold"], value)}
          />{" "}
          within <b>{flow.window}</b>, <b>{flow.action ?? "stop"}</b> it for{" "}
          <b>{listOf(flow.for ?? "30m").join(", then ")}</b>.
        </div>
        <Table
          rows={flow.rules}
          keyOf={({ name }) => name}
          columns={[
            {
              title: "Rule",
              cell: (rule, position) => (
                <div class="rule">
                  <Switch
                    label={`${rule.name} is on`}
                    value={rule.enabled ?? true}
                    disabled={!canChange}
                    onChange={(isOn) => void set(["rules", position, "enabled"], isOn ? null : false)}
                  />
                  <div class={rule.enabled === false ? "muted" : undefined}>
                    {describeRule(rule)}
                    <small>{rule.name}</small>
                  </div>
                </div>
              ),
            },
            {
              title: "Hits when",
              cell: (rule, position) =>
                ["above", "below"].map(
                  (side) =>
                    side in rule && (
                      <div class="bound">
                        <span class="muted">{side}</span>
                        <Amount
                          label={`${rule.name} hits ${side}`}
                          value={rule[side]}
                          onChange={(value) => set(["rules", position, side], value)}
                        />
                      </div>
                    ),
                ),
            },
            {
              title: "Score",
              cell: ({ name, score = 1 }, position) => (
                <Amount
                  label={`Score of ${name}`}
                  value={score}
                  onChange={(value) => set(["rules", position, "score"], value)}
                />
              ),
            },
            { title: "Hits", cell: hitsOf },
            {
              title: "",
              cell: ({ name }, position) =>
                canChange && (
                  <>
                    <IconButton icon="edit" label={`Edit the rule ${name}`} onClick={editRule(position)} />
                    <IconButton
                      icon="remove"
                      label={`Delete the rule ${name}`}
                      disabled={flow.rules.length === 1}
                      onClick={() => void set(["rules", position], null)}
                    />
                  </>
                ),
            },
          ]}
        />
      </Card>
      {dialog}
    </div>
  );
}
