import { ClipboardList } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Question, Questions } from "../api/api.gen";
import { focusComposer } from "../app/navigation";
import { Form } from "../ui/Form";
import { TextField, Tick, toggled } from "../ui/fields";
import { report } from "../ui/toasts";

/** Questions from an agent or a tool. The runtime checks the answers. */
export function FormCard({ id, form: { message, fields } }: { id: string; form: Questions }) {
  const { t } = useTranslation();
  const [values, setValues] = useState(() =>
    Object.fromEntries(
      fields.map((field) => [field.name, field.default ?? (field.type === "boolean" ? ["false"] : [])]),
    ),
  );
  return (
    <section
      data-card-waiting
      tabIndex={-1}
      aria-label={t("form.title")}
      className="rounded-xl border-2 border-warning bg-warning-soft p-3.5 outline-offset-2"
    >
      <h2 className="wrap-anywhere mb-3 flex gap-2 whitespace-pre-wrap font-semibold text-sm">
        <ClipboardList className="size-5 text-warning" />
        {message || t("form.title")}
      </h2>
      <Form
        submit={t("form.submit")}
        act={() => api.Approvals.Decide({ id, allow: true, values }).then(focusComposer)}
        onCancel={() => api.Approvals.Decide({ id, allow: false }).then(focusComposer, report)}
      >
        {fields.map((field) => (
          <Input
            key={field.name}
            form={id}
            field={field}
            value={values[field.name] ?? []}
            onChange={(value) => setValues({ ...values, [field.name]: value })}
          />
        ))}
      </Form>
    </section>
  );
}

const examples: Record<string, string> = {
  email: "name@example.com",
  uri: "https://",
  date: "2030-12-31",
  "date-time": "2030-12-31T18:00:00Z",
};

function Input({
  form,
  field,
  value,
  onChange,
}: {
  form: string;
  field: Question;
  value: string[];
  onChange(value: string[]): void;
}) {
  const { type, description, options } = field;
  const label = field.required ? `${field.title} *` : field.title;
  if (type === "boolean")
    return (
      <Tick
        label={field.title}
        hint={description}
        checked={value[0] === "true"}
        onChange={(on) => onChange([String(on)])}
      />
    );
  if (!options) {
    return (
      <TextField
        label={label}
        hint={description}
        placeholder={examples[field.format ?? ""]}
        value={value[0] ?? ""}
        onChange={(text) => onChange(text ? [text] : [])}
      />
    );
  }
  return (
    <fieldset>
      <legend className="font-medium text-xs">{label}</legend>
      {description && <p className="text-muted text-xs">{description}</p>}
      {options.map((option) => (
        <Tick
          key={option.value}
          radio={type === "one_of" ? form + field.name : undefined}
          label={option.name}
          hint={option.description}
          checked={value.includes(option.value)}
          onChange={(on) => onChange(type === "one_of" ? [option.value] : toggled(value, option.value, on))}
        />
      ))}
    </fieldset>
  );
}
