import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Control<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  hint?: string;
  disabled?: boolean;
}

/** Values, or values with their wording. */
export type Options<Value extends string> = readonly Value[] | Record<Value, string>;

function entriesOf<Value extends string>(options: Options<Value>): [Value, string][] {
  return Array.isArray(options)
    ? options.map((value: Value) => [value, value])
    : (Object.entries(options) as [Value, string][]);
}

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: (id: string) => ComponentChildren;
}) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
      {hint && <small>{hint}</small>}
    </div>
  );
}

interface TextProps extends Control<string> {
  required?: boolean;
  placeholder?: string;
  /** `current-password` and `new-password` also hide what is typed. */
  autocomplete?: "username" | "current-password" | "new-password";
  rows?: number;
}

export function Text({ label, hint, onChange, autocomplete, rows, ...rest }: TextProps) {
  const shared = {
    ...rest,
    spellcheck: false,
    autocomplete: autocomplete ?? "off",
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  return (
    <Field label={label} hint={hint}>
      {(id) => {
        if (rows !== undefined) return <textarea id={id} class="mono" rows={rows} {...shared} />;
        return autocomplete?.endsWith("password") ? (
          <input id={id} type="password" {...shared} />
        ) : (
          <input id={id} {...shared} />
        );
      }}
    </Field>
  );
}

type SelectProps<Value extends string> = Control<Value> & { options: Options<Value> };

/** With no visible label. */
export function Menu<Value extends string>({
  label,
  options,
  onChange,
  ...rest
}: SelectProps<Value> & { id?: string }) {
  return (
    <select
      aria-label={label}
      {...rest}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
    >
      {entriesOf(options).map(([value, words]) => (
        <option value={value}>{words}</option>
      ))}
    </select>
  );
}

export function Select<Value extends string>({ hint, ...props }: SelectProps<Value>) {
  return (
    <Field label={props.label} hint={hint}>
      {(id) => <Menu id={id} {...props} />}
    </Field>
  );
}

export function Choices<Value extends string>({
  label,
  options,
  value,
  onChange,
  disabled,
}: SelectProps<Value>) {
  return (
    <div class="choices" role="group" aria-label={label}>
      {entriesOf(options).map(([each, words]) => (
        <button
          type="button"
          aria-pressed={each === value}
          disabled={disabled}
          onClick={() => onChange(each)}
        >
          {words}
        </button>
      ))}
    </div>
  );
}

export function Switch({ label, value, onChange, disabled }: Control<boolean>) {
  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={label}
      checked={value}
      disabled={disabled}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  );
}
