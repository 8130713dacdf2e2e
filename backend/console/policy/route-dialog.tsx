import { useState } from "preact/hooks";
import { Dialog } from "../kit/dialog";
import { Text } from "../kit/form";
import { IconButton } from "../kit/icon";
import type { Route } from "./content";
import { asText, useSettings } from "./settings-form";

type Field = NonNullable<Route["fields"]>[string];

const SOURCES = { query: "Query key", form: "Form key", json: "JSONPath", xml: "XML path" };

function FieldRow({
  name,
  field,
  onChange,
  onRemove,
}: {
  name: string;
  field: Field;
  onChange: (name: string, field: Field) => void;
  onRemove: () => void;
}) {
  return (
    <div class="entry" role="group" aria-label={`Field ${name}`}>
      <div class="fields narrow">
        <Text label="Field" value={name} onChange={(text) => onChange(text, field)} required />
        {(Object.entries(SOURCES) as [keyof typeof SOURCES, string][]).map(([source, label]) => (
          <Text
            label={label}
            value={field[source] ?? ""}
            onChange={(text) => onChange(name, { ...field, [source]: text || undefined })}
          />
        ))}
        <label class="check">
          <input
            type="checkbox"
            checked={field.personal ?? false}
            onChange={({ currentTarget }) =>
              onChange(name, { ...field, personal: currentTarget.checked || undefined })
            }
          />
          Personal
        </label>
      </div>
      <IconButton icon="remove" label={`Remove the field ${name}`} onClick={onRemove} />
    </div>
  );
}

export function RouteDialog({
  route,
  onSave,
  onClose,
}: {
  route?: Route;
  onSave: (route: Route) => unknown;
  onClose: () => void;
}) {
  const { bind, result } = useSettings(route ?? { name: "", path: "" });
  const [fields, setFields] = useState(Object.entries(route?.fields ?? {}));
  function save(): unknown {
    const named = Object.fromEntries(fields);
    if (Object.keys(named).length < fields.length)
      throw new Error("Two fields have the same name. Rename one.");
    return onSave({ ...result, fields: fields.length === 0 ? undefined : named });
  }
  return (
    <Dialog
      title={route ? `Edit the route ${route.name}` : "New route"}
      action="Keep in draft"
      onSubmit={save}
      onClose={onClose}
      isWide
    >
      <div class="fields">
        <Text label="Name" required {...bind("name", asText)} />
        <Text
          label="Path"
          placeholder="^/search$"
          hint="A regular expression, tried on the path without its query."
          required
          {...bind("path", asText)}
        />
      </div>
      <div class="fields">
        <Text label="Methods" placeholder="any" {...bind("method")} />
        <Text label="Hosts" placeholder="any" {...bind("host")} />
        <Text label="Tags" placeholder="search, critical" {...bind("tags")} />
      </div>
      <fieldset class="stack tight">
        <legend>Fields</legend>
        <small>
          Give each field one source; or a form key with a path, for a document inside a form. A personal
          field is kept only as a hash.
        </small>
        {fields.map(([name, field], index) => (
          <FieldRow
            name={name}
            field={field}
            onChange={(...changed) => setFields(fields.with(index, changed))}
            onRemove={() => setFields(fields.toSpliced(index, 1))}
          />
        ))}
        <div>
          <button type="button" onClick={() => setFields([...fields, ["", {}]])}>
            Add a field
          </button>
        </div>
      </fieldset>
    </Dialog>
  );
}
