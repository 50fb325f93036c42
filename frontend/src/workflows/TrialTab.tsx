import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useRoster } from "../agents/roster";
import { api } from "../api/api";
import type { Input, Sent, Where, Workflow } from "../api/api.gen";
import { useMay } from "../people/me";
import { Form } from "../ui/Form";
import { Field, TextField, Tick } from "../ui/fields";
import { Select } from "../ui/Select";
import { Run } from "./Run";

export function TrialTab({ workflow, visible }: { workflow: Workflow; visible: boolean }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(new Map<string, string>());
  const [chosen, setPlace] = useState<string>();
  const [sent, setSent] = useState<Sent>();
  const result = useRef<HTMLDivElement>(null);
  useEffect(() => {
    result.current?.scrollIntoView({ block: "nearest" });
  }, [sent]);
  const scratch = useMay("commands");
  const folders = useRoster(({ roster }) => roster?.projects)?.filter(({ folder }) => folder) ?? [];
  const place = chosen ?? folders.find(({ id }) => id === workflow.project)?.id ?? "";
  const written = (input: Input) => typed.get(input.name) ?? defaultOf(input);

  async function run() {
    // One that is untouched takes its default exactly, and so does a number that was cleared.
    const given = workflow.inputs.filter((input) =>
      isNumber(input) ? typed.get(input.name)?.trim() : typed.has(input.name) || !input.default,
    );
    const inputs = Object.fromEntries(given.map((input) => [input.name, written(input)]));
    const where: Where = place === "temporary" ? { place } : { place: "local", project: place };
    setSent(await api.Workflows.Try({ id: workflow.id, inputs, where: place ? where : undefined }));
  }

  return (
    <>
      <p className="text-muted text-xs">{t("workflows.trialLead")}</p>
      <Form submit={t("workflows.run")} act={run}>
        {workflow.inputs.map((input) => (
          <InputField
            key={input.name}
            input={input}
            value={written(input)}
            onChange={(value) => setTyped(new Map(typed).set(input.name, value))}
          />
        ))}
        {(scratch || folders.length > 0) && (
          <Field label={t("workflows.folder")}>
            <Select value={place} onChange={(event) => setPlace(event.target.value)}>
              <option value="">{t("place.none")}</option>
              {scratch && <option value="temporary">{t("place.temporary")}</option>}
              {folders.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </Form>
      {sent && visible && (
        <div ref={result} className="mt-1 min-h-[55vh] border-t pt-3">
          <Run key={sent.turn.id} conversation={sent.conversation.id} turn={sent.turn} />
        </div>
      )}
    </>
  );
}

const isNumber = ({ type }: Input) => type === "number" || type === "integer";

/** An input's default, as a person would type it. */
function defaultOf(input: Input): string {
  if (!input.default) return input.type === "boolean" ? "false" : "";
  if (input.type !== "string" && input.type !== "array") return input.default;
  return [JSON.parse(input.default) as string | string[]].flat().join("\n");
}

function InputField({ input, value, onChange }: { input: Input; value: string; onChange(value: string): void }) {
  const { t } = useTranslation();
  const { name, type, description } = input;
  if (type === "boolean")
    return <Tick label={name} hint={description} checked={value === "true"} onChange={(on) => onChange(String(on))} />;
  return (
    <TextField
      label={name}
      hint={[description, type === "array" && t("workflows.onePerLine")].filter(Boolean).join(" ")}
      placeholder={isNumber(input) ? input.default : undefined}
      rows={isNumber(input) ? undefined : type === "array" ? 3 : 2}
      value={value}
      onChange={onChange}
    />
  );
}
