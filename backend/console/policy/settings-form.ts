import { useState } from "preact/hooks";
import { typed, untyped } from "./content";

/** The state of a form over a part of the policy. `result` keeps the keys that the form does not show. */
export function useSettings<Settings extends object>(written: Settings) {
  const [changes, setChanges] = useState<Record<string, { text: string; value: unknown }>>({});
  const before = written as Record<string, unknown>;

  /** For a control. `read` turns its text into the setting: by default a number, a word or a list of them. */
  function bind(key: string, read: (text: string, written: unknown) => unknown = untyped) {
    return {
      value: changes[key]?.text ?? typed(before[key]),
      onChange: (text: string) =>
        setChanges((old) => ({ ...old, [key]: { text, value: read(text, before[key]) } })),
    };
  }
  const values = Object.entries(changes).map(([key, { value }]) => [key, value]);
  return { bind, result: { ...written, ...Object.fromEntries(values) } as Settings };
}

/** For a setting that is text whatever it looks like. */
export function asText(text: string): string | undefined {
  return text.trim() || undefined;
}
