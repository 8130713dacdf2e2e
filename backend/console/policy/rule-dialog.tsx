import { useState } from "preact/hooks";
import type { Reply } from "../api";
import { useApi } from "../api";
import { capital, spaced } from "../format";
import { Dialog } from "../kit/dialog";
import { Menu, Select, Text } from "../kit/form";
import { IconButton } from "../kit/icon";
import { Await, Notice } from "../kit/layout";
import type { Content, Rule, Where } from "./content";
import { listOf, typed, untyped } from "./content";
import { asText, useSettings } from "./settings-form";
import { describeRule, MEASURES } from "./words";

type Vocabulary = Reply<"GET /policy/vocabulary">;

const FILTERS: Record<string, string> = {
  where: "Only requests with",
  minus: "Less the requests with",
  among: "Among the requests with",
};
const HINTS: Record<string, string> = {
  above: "It hits over this. A share is from 0 to 1.",
  below: "It hits under this. A gap has a unit: 2s.",
  of: "ip, session, userAgent, path, url, a field; or several, with commas.",
  under: "A gap is short under this, such as 5s.",
  atLeast: "With fewer, it cannot hit.",
  network: "16 counts the address's whole /16.",
};

interface FilterProps {
  title: string;
  where: Where;
  keys: Vocabulary["conditions"];
  examples: Record<string, string>;
  onChange: (where: Where | undefined) => void;
}

function Filter({ title, where, keys, examples, onChange }: FilterProps) {
  const [texts, setTexts] = useState(
    Object.fromEntries(Object.entries(where).map(([key, value]) => [key, typed(value)])),
  );
  function change(next: Record<string, string>): void {
    setTexts(next);
    const given = Object.entries(next).filter(([, text]) => text.trim() !== "");
    onChange(
      given.length === 0
        ? undefined
        : (Object.fromEntries(given.map(([key, text]) => [key, untyped(text, where[key])])) as Where),
    );
  }
  const isFlag = (key: string) => keys.some(({ name, isFlag: flag }) => name === key && flag);
  const unused = keys.filter(({ name }) => !(name in texts)).map(({ name }) => [name, capital(spaced(name))]);
  return (
    <fieldset class="stack tight">
      <legend>{title}</legend>
      {Object.entries(texts).map(([key, value]) => {
        const control = {
          label: capital(spaced(key)),
          value,
          onChange: (text: string) => change({ ...texts, [key]: text }),
        };
        const { [key]: _, ...without } = texts;
        return (
          <div class="entry" key={key}>
            {isFlag(key) ? (
              <Select options={{ true: "Yes", false: "No" } as Record<string, string>} {...control} />
            ) : (
              <Text placeholder={examples[key]} {...control} />
            )}
            <IconButton icon="remove" label={`Remove ${key}`} onClick={() => change(without)} />
          </div>
        );
      })}
      <Menu
        label={`${title}: add a condition`}
        options={{ "": "Add a condition…", ...Object.fromEntries(unused) }}
        value=""
        onChange={(key: string) => change({ ...texts, [key]: isFlag(key) ? "true" : "" })}
      />
    </fieldset>
  );
}

interface RuleProps {
  rule?: Rule;
  content: Content;
  onSave: (rule: Rule) => unknown;
  onClose: () => void;
}

/** Each measure's settings come from the server's schema, so a new measure needs no form of its own. */
export function RuleDialog({ rule, content, onSave, onClose }: RuleProps) {
  const vocabulary = useApi("GET /policy/vocabulary");
  const { bind, result } = useSettings<Rule>(rule ?? { name: "", measure: "count" });
  const [filters, setFilters] = useState<Record<string, Where | undefined>>({});
  const settings = ["where", ...(vocabulary.data?.measures[result.measure] ?? [])];
  const kept = ["name", "measure", "score", "enabled", ...settings];
  const whole = Object.fromEntries(
    Object.entries({ ...result, ...filters }).filter(([key]) => kept.includes(key)),
  ) as Rule;
  const routes = listOf(content.routes);
  const examples = {
    tag: [...new Set(routes.flatMap(({ tags }) => listOf(tags)))].join(", "),
    route: routes.map(({ name }) => name).join(", "),
    method: "GET, POST",
    status: "404, 5xx",
    kind: "page, asset",
    client: "browser, bot, app",
    bot: "ai-crawler, GPTBot",
  };

  return (
    <Dialog
      title={rule ? `Edit the rule ${rule.name}` : "New rule"}
      action="Keep in draft"
      isWaiting={!vocabulary.data}
      onSubmit={() => onSave(whole)}
      onClose={onClose}
    >
      <Text label="Name" required {...bind("name", asText)} />
      <Await of={vocabulary}>
        {({ measures, conditions }) => (
          <>
            <Select
              label="Measure"
              options={Object.fromEntries(
                Object.keys(measures).map((name) => [name, MEASURES[name]?.title ?? name]),
              )}
              {...bind("measure")}
            />
            <div class="fields">
              {settings.map(
                (key) =>
                  !(key in FILTERS) && (
                    <Text key={key} label={capital(spaced(key))} hint={HINTS[key]} {...bind(key)} />
                  ),
              )}
              <Text label="Score" placeholder="1" hint="What a hit adds." {...bind("score")} />
            </div>
            {settings
              .filter((key) => key in FILTERS)
              .map((key) => (
                <Filter
                  key={key}
                  title={FILTERS[key]}
                  where={(whole[key] ?? {}) as Where}
                  keys={conditions}
                  examples={examples}
                  onChange={(where) => setFilters({ ...filters, [key]: where })}
                />
              ))}
            <Notice tone="info">{describeRule(whole)}.</Notice>
          </>
        )}
      </Await>
    </Dialog>
  );
}
