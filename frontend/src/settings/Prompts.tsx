import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Prompt } from "../api/api.gen";
import { Button, IconButton } from "../ui/Button";
import { Form } from "../ui/Form";
import { Section, TextField, useConfirm } from "../ui/fields";
import { report } from "../ui/toasts";
import { changeSettings, useSettings } from "./stored";

/** Puts others in the place of the prompt at an index, or with one past the end after the rest. */
const replace = (at: number, ...others: Prompt[]) =>
  changeSettings(({ prompts }) => ({ prompts: prompts.toSpliced(at, 1, ...others) }));

export function Prompts() {
  const { t } = useTranslation();
  const prompts = useSettings()?.prompts;
  const [form, setForm] = useState<Prompt & { at: number }>();
  if (!prompts) return null;
  if (form) {
    const { at, name, text } = form;
    const close = () => setForm(undefined);
    return (
      <Section title={prompts[at]?.name ?? t("prompts.add")}>
        <Form
          submit={t("save")}
          disabled={!name.trim() || !text.trim()}
          act={() => replace(at, { name: name.trim(), text }).then(close)}
          onCancel={close}
        >
          <TextField label={t("agents.name")} value={name} onChange={(name) => setForm({ ...form, name })} />
          <TextField label={t("prompts.text")} rows={9} value={text} onChange={(text) => setForm({ ...form, text })} />
        </Form>
      </Section>
    );
  }
  return (
    <>
      <p className="pt-3 text-muted">{t("prompts.lead")}</p>
      <ul>
        {prompts.map((prompt, at) => (
          <Row
            key={prompt.name}
            prompt={prompt}
            onEdit={() => setForm({ ...prompt, at })}
            onRemove={() => replace(at).catch(report)}
          />
        ))}
      </ul>
      <Button className="mt-3" onClick={() => setForm({ at: prompts.length, name: "", text: "" })}>
        <Plus />
        {t("prompts.add")}
      </Button>
    </>
  );
}

function Row({ prompt: { name, text }, onEdit, onRemove }: { prompt: Prompt; onEdit(): void; onRemove(): void }) {
  const { t } = useTranslation();
  const removal = useConfirm(t("prompts.removeWarning", { name }), onRemove);
  return (
    <li className="flex flex-col gap-2 border-b py-3">
      <div className="flex items-center gap-0.5">
        <div className="min-w-0 flex-1">
          <p className="truncate font-medium">/{name}</p>
          <p className="truncate text-muted text-xs">{text.slice(0, 200)}</p>
        </div>
        <IconButton icon={Pencil} label={t("providers.edit")} onClick={onEdit} />
        <IconButton icon={Trash2} label={t("providers.remove")} onClick={removal.ask} />
      </div>
      {removal.question}
    </li>
  );
}
